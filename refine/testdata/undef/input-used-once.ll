; EXPECT: valid
; FLAGS: --undef-inputs
; WHY: One use of undef is among the pairs that two uses can see.

define float @src(float %x) {
  %r = fadd float %x, %x
  ret float %r
}

define float @tgt(float %x) {
  %r = fmul float %x, 2.0
  ret float %r
}
