; EXPECT: valid
; WHY: Matrices are stored by columns: the first result is (1 3) times (5 7), the transposed operand being 2 by 2.

define <2 x float> @src() {
  %m = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> <float 1.0, float 3.0, float 2.0, float 4.0>, i32 2, i32 2)
  %r = call <2 x float> @llvm.matrix.multiply.v2f32.v4f32.v2f32(<4 x float> %m, <2 x float> <float 5.0, float 7.0>, i32 2, i32 2, i32 1)
  ret <2 x float> %r
}

define <2 x float> @tgt() {
  ret <2 x float> <float 26.0, float 38.0>
}
