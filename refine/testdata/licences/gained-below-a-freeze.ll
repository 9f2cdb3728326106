; EXPECT: invalid
; KIND: flags
; WHY: Where the sum is not poison, the freeze passes on a strict value.

define float @src(float %x, float %y) {
  %a = fmul nnan reassoc float %x, %x
  %b = fadd float %a, %y
  %r = freeze float %b
  ret float %r
}

define float @tgt(float %x, float %y) {
  %a = fmul nnan reassoc float %x, %x
  %b = fadd reassoc float %a, %y
  %r = freeze float %b
  ret float %r
}
