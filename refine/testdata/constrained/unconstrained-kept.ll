; EXPECT: valid
; WHY: Each unconstrained operation stays in its mode and on its operands.

define float @src_reduction(float noundef %a, <4 x float> noundef %A) strictfp {
  call void @llvm.set.rounding(i32 0) strictfp
  %r = call float @llvm.vector.reduce.fadd.v4f32(float %a, <4 x float> %A) strictfp
  %n = fneg float %r
  %m = fneg float %n
  ret float %m
}

define float @tgt_reduction(float noundef %a, <4 x float> noundef %A) strictfp {
  call void @llvm.set.rounding(i32 0) strictfp
  %r = call float @llvm.vector.reduce.fadd.v4f32(float %a, <4 x float> %A) strictfp
  ret float %r
}

define float @src_rint(float noundef %a, <4 x float> noundef %A) strictfp {
  call void @llvm.set.rounding(i32 0) strictfp
  %r = call float @llvm.rint.f32(float %a) strictfp
  %n = fneg float %r
  %m = fneg float %n
  ret float %m
}

define float @tgt_rint(float noundef %a, <4 x float> noundef %A) strictfp {
  call void @llvm.set.rounding(i32 0) strictfp
  %r = call float @llvm.rint.f32(float %a) strictfp
  ret float %r
}
