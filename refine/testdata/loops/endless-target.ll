; EXPECT: unknown
; REASON: a loop of the target may go on past 8 iterations (--unroll) where the source's have ended
; WHY: The target never returns, so no bound can cover it.

define float @src(float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fmul float %acc, 2.0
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
  %new = fmul float %acc, 2.0
  %next = add i32 %i, 1
  %more = icmp eq i32 %n, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
