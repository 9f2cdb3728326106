; EXPECT: invalid
; KIND: ub
; WHY: The callee may be undefined for this argument.

declare float @f(float) memory(none) nounwind willreturn

define float @src(float %x, float %y) {
  ret float %y
}

define float @tgt(float %x, float %y) {
  %a = call float @f(float %x)
  ret float %y
}
