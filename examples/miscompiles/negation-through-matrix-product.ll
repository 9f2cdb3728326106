; EXPECT: invalid
; KIND: value
; WHY: Products that cancel give +0 whether or not they are negated; negating the sum gives -0.

define <1 x float> @src(<2 x float> %row, <2 x float> %column) {
  %negated = fneg <2 x float> %row
  %r = call <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32(<2 x float> %negated, <2 x float> %column, i32 1, i32 2, i32 1)
  ret <1 x float> %r
}

define <1 x float> @tgt(<2 x float> %row, <2 x float> %column) {
  %product = call <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32(<2 x float> %row, <2 x float> %column, i32 1, i32 2, i32 1)
  %r = fneg <1 x float> %product
  ret <1 x float> %r
}
