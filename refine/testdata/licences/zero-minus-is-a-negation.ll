; EXPECT: conditional
; WHY: With nsz, 0 - v is a negation, which hides nothing from the flagged product.

define float @src(float %v) {
  %minus = fsub nsz float 0.0, %v
  %tenfold = fmul float %minus, 10.0
  %r = fmul reassoc nsz float %tenfold, 3.0
  ret float %r
}

define float @tgt(float %v) {
  %r = fmul reassoc nsz float %v, -30.0
  ret float %r
}
