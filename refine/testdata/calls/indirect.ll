; EXPECT: valid
; WHY: The argument is the same.

define float @src(ptr %f, float %x) {
  %m = fmul float %x, 2.0
  %r = call float %f(float %m)
  ret float %r
}

define float @tgt(ptr %f, float %x) {
  %m = fadd float %x, %x
  %r = call float %f(float %m)
  ret float %r
}
