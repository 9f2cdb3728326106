; EXPECT: invalid
; KIND: value
; WHY: The second call may do something else.

declare float @f(float)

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
