; EXPECT: invalid
; KIND: value
; WHY: The callee may tell NaNs apart.

declare float @f(float) memory(none) speculatable

define float @src(float %x, float %y) {
  %a = call float @f(float %x)
  ret float %a
}

define float @tgt(float %x, float %y) {
  %m = fmul float %x, 1.0
  %a = call float @f(float %m)
  ret float %a
}
