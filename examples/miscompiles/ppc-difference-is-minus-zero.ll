; EXPECT: invalid
; KIND: value
; WHY: The constant folder gives x - x on ppc_fp128 as -0.

define ppc_fp128 @src() {
  %r = fsub ppc_fp128 0xM40080000000000000000000000000000, 0xM40080000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt() {
  ret ppc_fp128 0xM80000000000000008000000000000000
}
