define float @src(float %a, float %b, float %c) {
  %ab = fadd reassoc nsz float %a, %b
  %r = fadd reassoc nsz float %ab, %c
  ret float %r
}

define float @tgt(float %a, float %b, float %c) {
  %bc = fadd reassoc nsz float %b, %c
  %r = fadd reassoc nsz float %a, %bc
  ret float %r
}
