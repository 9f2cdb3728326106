; EXPECT: valid
; WHY: The callee is defined everywhere.

declare float @f(float) memory(none) speculatable

define float @src(float %x, float %y) {
  ret float %y
}

define float @tgt(float %x, float %y) {
  %a = call float @f(float %x)
  ret float %y
}
