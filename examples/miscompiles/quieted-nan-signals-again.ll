; EXPECT: invalid
; KIND: value
; WHY: InstCombine skips a round trip whose first half is seen, so a NaN that was seen quiet is returned signalling.

define float @src(float %x, ptr %out) {
  %wide = fpext float %x to double
  store double %wide, ptr %out
  %r = fptrunc double %wide to float
  ret float %r
}

define float @tgt(float %x, ptr %out) {
  %wide = fpext float %x to double
  store double %wide, ptr %out
  ret float %x
}
