; EXPECT: invalid
; KIND: memory
; WHY: Each of 50,000 iterations adds to what the one before has stored, and the target subtracts.

define void @src(ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %q = getelementptr inbounds float, ptr %b, i64 %i
  %x = load float, ptr %p, align 4
  %old = load float, ptr %q, align 4
  %y = fadd float %old, %x
  %r = getelementptr inbounds float, ptr %q, i64 1
  store float %y, ptr %r, align 4
  %done = icmp eq i64 %next, 50000
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %q = getelementptr inbounds float, ptr %b, i64 %i
  %x = load float, ptr %p, align 4
  %old = load float, ptr %q, align 4
  %y = fsub float %old, %x
  %r = getelementptr inbounds float, ptr %q, i64 1
  store float %y, ptr %r, align 4
  %done = icmp eq i64 %next, 50000
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
