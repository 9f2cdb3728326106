; EXPECT: invalid
; KIND: value
; WHY: The factor may be one of the elements.

define float @src(ptr %p, ptr %q, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %k = load float, ptr %q
  %g = getelementptr inbounds float, ptr %p, i32 %i
  %v = load float, ptr %g
  %new = fmul float %v, %k
  store float %new, ptr %g
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

define float @tgt(ptr %p, ptr %q, i32 %n) {
entry:
  %k = load float, ptr %q
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %g = getelementptr inbounds float, ptr %p, i32 %i
  %v = load float, ptr %g
  %new = fmul float %v, %k
  store float %new, ptr %g
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
