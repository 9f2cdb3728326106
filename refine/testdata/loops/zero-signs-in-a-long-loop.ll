; EXPECT: valid
; WHY: The plainest runs store zeros of different signs, but nsz lets the source choose the target's.

define void @src(ptr noalias %a, ptr noalias %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i64 %i, 1
  %p = getelementptr inbounds float, ptr %a, i64 %i
  %q = getelementptr inbounds float, ptr %b, i64 %i
  %x = load float, ptr %p, align 4
  %y = fmul nsz float 0.0, 1.0
  store float %y, ptr %q, align 4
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
  store float -0.0, ptr %q, align 4
  %done = icmp eq i64 %next, 50000
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
