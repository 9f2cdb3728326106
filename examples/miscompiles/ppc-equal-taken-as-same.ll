; EXPECT: invalid
; KIND: value
; WHY: Equal values of ppc_fp128 may have other bits.

define ppc_fp128 @src(ppc_fp128 %v) {
  %same = fcmp oeq ppc_fp128 %v, 0xM40000000000000000000000000000000
  %r = select i1 %same, ppc_fp128 %v, ppc_fp128 0xM40000000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt(ppc_fp128 %v) {
  ret ppc_fp128 0xM40000000000000000000000000000000
}
