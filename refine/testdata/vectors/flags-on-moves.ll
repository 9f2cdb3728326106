; EXPECT: invalid
; KIND: poison
; WHY: nnan makes a NaN poison even in a call that only moves it.

define <2 x float> @src(<4 x float> %a) {
  %r = call <2 x float> @llvm.vector.extract.v2f32.v4f32(<4 x float> %a, i64 0)
  ret <2 x float> %r
}

define <2 x float> @tgt(<4 x float> %a) {
  %r = call nnan ninf nsz <2 x float> @llvm.vector.extract.v2f32.v4f32(<4 x float> %a, i64 0)
  ret <2 x float> %r
}

define <4 x float> @src2(<4 x float> %a, <2 x float> %b) {
  %r = call <4 x float> @llvm.vector.insert.v4f32.v2f32(<4 x float> %a, <2 x float> %b, i64 0)
  ret <4 x float> %r
}

define <4 x float> @tgt2(<4 x float> %a, <2 x float> %b) {
  %r = call nnan <4 x float> @llvm.vector.insert.v4f32.v2f32(<4 x float> %a, <2 x float> %b, i64 0)
  ret <4 x float> %r
}

define float @src3(float %a) {
  ret float %a
}

define float @tgt3(float %a) {
  %r = call nnan float @llvm.ssa.copy.f32(float %a)
  ret float %r
}

define <2 x float> @src4(<2 x float> %a) {
  %r = call <2 x float> @llvm.experimental.vp.reverse.v2f32(<2 x float> %a, <2 x i1> splat (i1 true), i32 2)
  ret <2 x float> %r
}

define <2 x float> @tgt4(<2 x float> %a) {
  %r = call nnan <2 x float> @llvm.experimental.vp.reverse.v2f32(<2 x float> %a, <2 x i1> splat (i1 true), i32 2)
  ret <2 x float> %r
}
