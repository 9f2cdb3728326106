; EXPECT: unknown
; REASON: the target promises to return, but its loops may repeat more than 8 times
; WHY: The loop may never end.

define float @src(float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fmul float %acc, 2.0
  %next = add i32 %i, 1
  %more = fcmp une float %new, 8.0
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

define float @tgt(float %x, i32 %n) willreturn {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fmul float %acc, 2.0
  %next = add i32 %i, 1
  %more = fcmp une float %new, 8.0
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
