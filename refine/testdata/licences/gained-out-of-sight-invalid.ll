; EXPECT: invalid
; KIND: flags
; WHY: An operation gains a permission that the source gives only to others.

define float @src_gain_vp_reduce(float %a, float %c, <4 x float> %v, <4 x i1> %m, i32 %n) {
  %k = fmul fast float %c, %c
  call void @uf(float %k)
  %r = call float @llvm.vp.reduce.fadd.v4f32(float %a, <4 x float> %v, <4 x i1> %m, i32 %n)
  ret float %r
}

define float @tgt_gain_vp_reduce(float %a, float %c, <4 x float> %v, <4 x i1> %m, i32 %n) {
  %k = fmul fast float %c, %c
  call void @uf(float %k)
  %r = call reassoc float @llvm.vp.reduce.fadd.v4f32(float %a, <4 x float> %v, <4 x i1> %m, i32 %n)
  ret float %r
}

define <4 x float> @src_gain_vp_div(float %c, <4 x float> %v, <4 x float> %w, <4 x i1> %m, i32 %n) {
  %k = fmul fast float %c, %c
  call void @uf(float %k)
  %r = call <4 x float> @llvm.vp.fdiv.v4f32(<4 x float> %v, <4 x float> %w, <4 x i1> %m, i32 %n)
  ret <4 x float> %r
}

define <4 x float> @tgt_gain_vp_div(float %c, <4 x float> %v, <4 x float> %w, <4 x i1> %m, i32 %n) {
  %k = fmul fast float %c, %c
  call void @uf(float %k)
  %r = call arcp afn <4 x float> @llvm.vp.fdiv.v4f32(<4 x float> %v, <4 x float> %w, <4 x i1> %m, i32 %n)
  ret <4 x float> %r
}

define float @src_attr_gain_max(float %a, float %b, float %c) {
  %r = call float @llvm.maxnum.f32(float %a, float %b)
  ret float %r
}

define float @tgt_attr_gain_max(float %a, float %b, float %c) "no-nans-fp-math"="true" {
  %r = call float @llvm.maxnum.f32(float %a, float %b)
  ret float %r
}

declare void @uf(float)
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.vp.reduce.fadd.v4f32(float, <4 x float>, <4 x i1>, i32)
declare <4 x float> @llvm.vp.fdiv.v4f32(<4 x float>, <4 x float>, <4 x i1>, i32)
