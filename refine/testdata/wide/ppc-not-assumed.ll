; EXPECT: unknown
; REASON: an approximation of fdiv ppc_fp128 (ppc_fp128, ppc_fp128) (tail of result 1)
; WHY: Nothing says how close an inexact ppc_fp128 comes to the true value in its last bits.

define ppc_fp128 @src() {
  %r = fdiv ppc_fp128 0xM3FF00000000000000000000000000000, 0xM40080000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt() {
  ret ppc_fp128 0xM3FD55555555555553C75555555555655
}
