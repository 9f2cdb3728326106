; EXPECT: unsupported
; REASON: ppc_fp128
; WHY: The leading doubles do not tell the exceptions.

define void @src_inexact() strictfp {
  %r = call double @llvm.experimental.constrained.fptrunc.f64.ppcf128(ppc_fp128 0xM3FF00000000000003AF0000000000000, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret void
}

define void @tgt_inexact() strictfp {
  ret void
}

define void @src_exact() strictfp {
  %r = call ppc_fp128 @llvm.experimental.constrained.fadd.ppcf128(ppc_fp128 0xM3FF00000000000000000000000000000, ppc_fp128 0xM3C300000000000000000000000000000, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret void
}

define void @tgt_exact() strictfp {
  ret void
}
