; EXPECT: invalid
; KIND: memory
; WHY: Other code can see the environment that a constrained operation reads or changes.

define float @src_inlined_ignore(float %a, float %b, float %c) strictfp {
  %r = call float @sdiv(float %a, float %b) strictfp
  ret float %r
}

define float @tgt_inlined_ignore(float %a, float %b, float %c) strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %r
}

define float @src_over_throw(float %a, float %b, float %c) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %t = call i32 @thrower(i32 1) strictfp
  ret float %a
}

define float @tgt_over_throw(float %a, float %b, float %c) strictfp {
  %t = call i32 @thrower(i32 1) strictfp
  %r = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %a
}

define float @sdiv(float %a, float %b) strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret float %r
}

declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare float @llvm.experimental.constrained.fdiv.f32(float, float, metadata, metadata)
declare i32 @thrower(i32) memory(none) willreturn
