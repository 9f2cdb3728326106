; EXPECT: invalid
; KIND: poison
; WHY: A number below one half rounds to zero, though it is not zero itself.

define ppc_fp128 @src(ppc_fp128 nofpclass(zero) %x) {
  %whole = call ppc_fp128 @llvm.round.ppcf128(ppc_fp128 %x)
  ret ppc_fp128 %whole
}

define ppc_fp128 @tgt(ppc_fp128 nofpclass(zero) %x) {
  %whole = call nofpclass(zero) ppc_fp128 @llvm.round.ppcf128(ppc_fp128 %x)
  ret ppc_fp128 %whole
}
