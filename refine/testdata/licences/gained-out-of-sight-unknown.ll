; EXPECT: unknown
; REASON: may stand for the source's
; WHY: An operation gains a permission that the source gives only to others.

define float @src_gain_constrained(float %a, float %b, float %c) strictfp {
  %k = call fast float @llvm.experimental.constrained.fadd.f32(float %c, float %c, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @uf(float %k) strictfp
  %r = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %r
}

define float @tgt_gain_constrained(float %a, float %b, float %c) strictfp {
  %k = call fast float @llvm.experimental.constrained.fadd.f32(float %c, float %c, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @uf(float %k) strictfp
  %r = call arcp float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %r
}

declare void @uf(float)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare float @llvm.experimental.constrained.fdiv.f32(float, float, metadata, metadata)
