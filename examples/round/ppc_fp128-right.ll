; EXPECT: conditional
; WHY: A whole number is never subnormal.

define ppc_fp128 @src(ppc_fp128 %x) {
  %whole = call ppc_fp128 @llvm.round.ppcf128(ppc_fp128 %x)
  ret ppc_fp128 %whole
}

define ppc_fp128 @tgt(ppc_fp128 %x) {
  %whole = call nofpclass(sub) ppc_fp128 @llvm.round.ppcf128(ppc_fp128 %x)
  ret ppc_fp128 %whole
}
