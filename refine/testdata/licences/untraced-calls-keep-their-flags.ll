; EXPECT: valid
; WHY: Each call has the flags and the uses that it had.

define float @src_twins(float %a, float %b) strictfp {
  %s = call arcp float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %t = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @uf(float %s) strictfp
  ret float %t
}

define float @tgt_twins(float %a, float %b) strictfp {
  %s = call arcp float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %t = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @uf(float %s) strictfp
  ret float %t
}

declare void @uf(float)
declare float @llvm.experimental.constrained.fdiv.f32(float, float, metadata, metadata)
