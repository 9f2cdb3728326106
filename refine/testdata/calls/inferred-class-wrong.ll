; EXPECT: invalid
; KIND: poison
; WHY: A square may be zero.

define internal float @square(float %v) {
  %m = fmul float %v, %v
  ret float %m
}

define internal nofpclass(zero) float @inferred(float %v) {
  %m = fmul float %v, %v
  ret float %m
}

define float @src(float %x, float %y) {
  %r = call float @square(float %x)
  ret float %r
}

define float @tgt(float %x, float %y) {
  %r = call float @inferred(float %x)
  ret float %r
}
