; EXPECT: invalid
; KIND: value
; WHY: Multiplying by a reciprocal needs arcp; reassoc is not enough.

define float @src(float %x, float %y) {
  %r = fdiv reassoc nsz float %x, %y
  ret float %r
}

define float @tgt(float %x, float %y) {
  %inverse = fdiv reassoc nsz float 1.0, %y
  %r = fmul reassoc nsz float %x, %inverse
  ret float %r
}
