; EXPECT: invalid
; KIND: value
; WHY: A quarter is not a fifth.

define float @src(float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fdiv float %acc, 4.0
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
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fdiv float %acc, 5.0
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
