; EXPECT: unknown
; REASON: no steps were found by which the flags of %r lead to the target
; WHY: The constant is 15 only in its leading double, which is all that a number holds of a ppc_fp128.

define ppc_fp128 @src(ppc_fp128 %x) {
  %a = fmul fast ppc_fp128 %x, 0xM40080000000000000000000000000000
  %r = fmul fast ppc_fp128 %a, 0xM40140000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt(ppc_fp128 %x) {
  %r = fmul fast ppc_fp128 %x, 0xM402E0000000000003C30000000000000
  ret ppc_fp128 %r
}
