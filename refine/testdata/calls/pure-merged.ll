; EXPECT: valid
; WHY: A function that touches no memory gives one result.

declare float @f(float) memory(none)

define float @src(float %x, float %y) {
  %a = call float @f(float %x)
  %b = call float @f(float %x)
  %s = fadd float %a, %b
  ret float %s
}

define float @tgt(float %x, float %y) {
  %a = call float @f(float %x)
  %s = fadd float %a, %a
  ret float %s
}
