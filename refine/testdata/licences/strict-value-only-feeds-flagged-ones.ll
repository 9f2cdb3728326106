; EXPECT: conditional
; WHY: The sum may absorb the strict product, so a failed proof that no flag has moved costs only an assumption.

define float @src(float %x, float %y, float %z) {
  %square = fmul float %x, %x
  %m = fmul reassoc float %square, %y
  %d = fsub reassoc float %z, %m
  ret float %d
}

define float @tgt(float %x, float %y, float %z) {
  %square = fmul float %x, %x
  %n = fneg float %y
  %m = fmul reassoc float %square, %n
  %d = fadd reassoc float %z, %m
  ret float %d
}
