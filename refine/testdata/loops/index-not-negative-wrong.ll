; EXPECT: invalid
; KIND: ub
; WHY: The index counts down.

define float @src(ptr %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %w = sext i32 %i to i64
  %g = getelementptr inbounds float, ptr %p, i64 %w
  %v = load float, ptr %g
  %new = fadd float %acc, %v
  %next = sub nsw i32 %i, 1
  %more = icmp sgt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

define float @tgt(ptr %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %w = zext nneg i32 %i to i64
  %g = getelementptr inbounds float, ptr %p, i64 %w
  %v = load float, ptr %g
  %new = fadd float %acc, %v
  %next = sub nsw i32 %i, 1
  %more = icmp sgt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
