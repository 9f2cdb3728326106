; EXPECT: unknown
; REASON: no run leaves a loop within 8 iterations
; WHY: The runs that skip the loop say nothing about it.

define float @src(float %x, i32 %n) {
entry:
  %skip = icmp eq i32 %n, 0
  br i1 %skip, label %none, label %loop
none:
  ret float 0.0
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %new = fadd float %acc, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 1000000000
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

define float @tgt(float %x, i32 %n) {
  ret float 0.0
}
