; EXPECT: unknown
; REASON: may stand for the source's
; WHY: A strict use now reads the flagged twin.

define float @src_constrained(float %a, float %b) strictfp {
  %s = call arcp float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %t = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @uf(float %s) strictfp
  ret float %t
}

define float @tgt_constrained(float %a, float %b) strictfp {
  %s = call arcp float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %t = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @uf(float %t) strictfp
  ret float %s
}

define float @src_pure(float %a) {
  %s = call afn float @kp(float %a) memory(none) nounwind willreturn
  %t = call float @kp(float %a) memory(none) nounwind willreturn
  call void @uf(float %s)
  ret float %t
}

define float @tgt_pure(float %a) {
  %s = call afn float @kp(float %a) memory(none) nounwind willreturn
  %t = call float @kp(float %a) memory(none) nounwind willreturn
  call void @uf(float %t)
  ret float %s
}

declare void @uf(float)
declare float @llvm.experimental.constrained.fdiv.f32(float, float, metadata, metadata)
declare float @kp(float)
