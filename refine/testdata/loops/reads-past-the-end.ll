; EXPECT: invalid
; KIND: ub
; WHY: The target loads a pair where the source loads one element.

define float @src(ptr %p, float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i32 %i
  %v = load float, ptr %at
  %new = fadd float %acc, %v
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

define float @tgt(ptr %p, float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %at = getelementptr float, ptr %p, i32 %i
  %two = load <2 x float>, ptr %at, align 4
  %v = extractelement <2 x float> %two, i32 0
  %new = fadd float %acc, %v
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
