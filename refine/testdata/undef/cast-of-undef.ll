; EXPECT: valid
; WHY: Every float, with every NaN, is the truncation of some double.

define float @src() {
  %r = fptrunc double undef to float
  ret float %r
}

define float @tgt() {
  ret float undef
}
