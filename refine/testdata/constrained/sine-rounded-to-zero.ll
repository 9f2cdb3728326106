; EXPECT: unknown
; REASON: sin | tanh
; WHY: Rounded down, the sine of the least subnormal is zero.

define i1 @src_downward(float %a) strictfp {
  %s = call float @llvm.experimental.constrained.sin.f32(float %a, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  %e = call i1 @llvm.is.fpclass.f32(float %s, i32 96)
  ret i1 %e
}

define i1 @tgt_downward(float %a) strictfp {
  %s = call float @llvm.experimental.constrained.sin.f32(float %a, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  %e = call i1 @llvm.is.fpclass.f32(float %a, i32 96)
  ret i1 %e
}

define i1 @src_dynamic(float %a) strictfp {
  %s = call float @llvm.experimental.constrained.tanh.f32(float %a, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %e = call i1 @llvm.is.fpclass.f32(float %s, i32 96)
  ret i1 %e
}

define i1 @tgt_dynamic(float %a) strictfp {
  %s = call float @llvm.experimental.constrained.tanh.f32(float %a, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %e = call i1 @llvm.is.fpclass.f32(float %a, i32 96)
  ret i1 %e
}

declare float @llvm.experimental.constrained.sin.f32(float, metadata, metadata)
declare i1 @llvm.is.fpclass.f32(float, i32)
declare float @llvm.experimental.constrained.tanh.f32(float, metadata, metadata)
