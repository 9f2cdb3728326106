; EXPECT: invalid
; KIND: value
; WHY: The remainder is computed as a half, and its bits are taken for a bfloat.

define bfloat @src(half %v) {
  %wide = fpext half %v to float
  %rest = frem float %wide, 3.0
  %r = fptrunc float %rest to bfloat
  ret bfloat %r
}

define bfloat @tgt(half %v) {
  %1 = frem half %v, 0xH4200
  %r = bitcast half %1 to bfloat
  ret bfloat %r
}
