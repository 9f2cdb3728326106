; EXPECT: invalid
; KIND: value
; WHY: The linker may choose another body.

define weak float @square(float %v) {
  %m = fmul float %v, %v
  ret float %m
}

define float @src(float %x, float %y) {
  %r = call float @square(float %x)
  ret float %r
}

define float @tgt(float %x, float %y) {
  %r = fmul float %x, %x
  ret float %r
}
