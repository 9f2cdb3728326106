; EXPECT: conditional
; WHY: Equal over the reals, and every operation has reassoc.

define float @src(float %x, float %y, float %z) {
  %a = fmul reassoc nsz float %x, %z
  %b = fmul reassoc nsz float %y, %z
  %r = fadd reassoc nsz float %a, %b
  ret float %r
}

define float @tgt(float %x, float %y, float %z) {
  %sum = fadd reassoc nsz float %x, %y
  %r = fmul reassoc nsz float %sum, %z
  ret float %r
}
