; EXPECT: invalid
; KIND: value
; WHY: A guess about the counter must hold on entry before it may be used.

define float @src(float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 1.0, %entry ], [ %new, %loop ]
  %new = fadd float %acc, 1.0
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

define float @tgt(float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 2.0, %entry ], [ %new, %loop ]
  %new = fadd float %acc, 1.0
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
