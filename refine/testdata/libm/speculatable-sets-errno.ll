; EXPECT: invalid
; KIND: attributes
; WHY: To set errno is an effect.
declare float @sqrtf(float)

define float @src(float %x) {
  %r = call float @sqrtf(float %x)
  ret float %r
}

define float @tgt(float %x) speculatable {
  %r = call float @sqrtf(float %x)
  ret float %r
}
