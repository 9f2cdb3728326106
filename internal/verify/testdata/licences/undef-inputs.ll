; EXPECT: unknown
; FLAGS: --undef-inputs
; WHY: A flag may allow it, but an expression that can hold undef is not rewritten.

define float @src(float %x, float %y, float %z) {
  %a = fadd reassoc nsz float %x, %y
  %r = fadd reassoc nsz float %a, %z
  ret float %r
}

define float @tgt(float %x, float %y, float %z) {
  %a = fadd reassoc nsz float %y, %z
  %r = fadd reassoc nsz float %x, %a
  ret float %r
}
