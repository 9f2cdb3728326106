; EXPECT: invalid
; KIND: call
; WHY: The argument differs.

define float @src(ptr %f, float %x) {
  %m = fmul float %x, 2.0
  %r = call float %f(float %m)
  ret float %r
}

define float @tgt(ptr %f, float %x) {
  %r = call float %f(float %x)
  ret float %r
}
