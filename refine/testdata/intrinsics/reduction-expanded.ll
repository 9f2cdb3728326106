; EXPECT: unknown
; REASON: a reduction with no lane on
; WHY: The LangRef gives each expansion, and also says that the start value is kept.

define float @src_sum(float %a, <4 x float> %A, <4 x i1> %M) {
  %r = call float @llvm.vp.reduce.fadd.v4f32(float %a, <4 x float> %A, <4 x i1> %M, i32 4)
  ret float %r
}

define float @tgt_sum(float %a, <4 x float> %A, <4 x i1> %M) {
  %i = select <4 x i1> %M, <4 x float> %A, <4 x float> splat (float -0.0)
  %r = call float @llvm.vector.reduce.fadd.v4f32(float %a, <4 x float> %i)
  ret float %r
}

define float @src_maximum(float %a, <4 x float> %A, <4 x i1> %M) {
  %r = call float @llvm.vp.reduce.fmax.v4f32(float %a, <4 x float> %A, <4 x i1> %M, i32 4)
  ret float %r
}

define float @tgt_maximum(float %a, <4 x float> %A, <4 x i1> %M) {
  %i = select <4 x i1> %M, <4 x float> %A, <4 x float> splat (float 0xFFF8000000000000)
  %j = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %i)
  %r = call float @llvm.maxnum.f32(float %j, float %a)
  ret float %r
}
