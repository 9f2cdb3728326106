; EXPECT: valid
; WHY: The source may give any value, so no flag can take the target beyond it.

define float @src(float %x, float %y) {
  %a = fmul nnan reassoc float %x, 0x7FF8000000000000
  %b = fadd float %a, %y
  %r = freeze float %b
  ret float %r
}

define float @tgt(float %x, float %y) {
  %b = fadd reassoc float %x, %y
  %r = freeze float %b
  ret float %r
}
