; EXPECT: unknown
; REASON: @llvm.get.fpenv.i32 | whether the rounding mode counts as memory
; WHY: Other code can see the environment that a constrained operation reads or changes.

define i32 @src_maytrap_over_reader(float %a, float %b) strictfp {
  %e = call i32 @llvm.get.fpenv.i32() strictfp memory(inaccessiblemem: read)
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret i32 %e
}

define i32 @tgt_maytrap_over_reader(float %a, float %b) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  %e = call i32 @llvm.get.fpenv.i32() strictfp memory(inaccessiblemem: read)
  ret i32 %e
}

define float @src_fn_memnone(float %a, float %b, float %c) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %r
}

define float @tgt_fn_memnone(float %a, float %b, float %c) strictfp memory(none) {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %r
}

define float @src_site_memnone(float %a, float %b, float %c) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %r
}

define float @tgt_site_memnone(float %a, float %b, float %c) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp memory(none)
  ret float %r
}

declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare i32 @llvm.get.fpenv.i32()
