; EXPECT: conditional
; WHY: The flagged product may absorb the strict one, so a failed proof that no flag has moved costs only an assumption.

define i1 @src(float %x) {
  %square = fmul float %x, %x
  %m = fmul reassoc float %square, 2.0
  %c = fcmp ogt float %m, 0.0
  ret i1 %c
}

define i1 @tgt(float %x) {
  %square = fmul float %x, %x
  %m = fmul reassoc float %square, 4.0
  %c = fcmp ogt float %m, 0.0
  ret i1 %c
}
