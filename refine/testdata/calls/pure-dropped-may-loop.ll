; EXPECT: invalid
; KIND: call
; WHY: The call may never return.

declare float @f(float) memory(none) nounwind

define float @src(float %x, float %y) {
  %a = call float @f(float %x)
  ret float %y
}

define float @tgt(float %x, float %y) {
  ret float %y
}
