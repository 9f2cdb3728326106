; EXPECT: invalid
; KIND: ub
; WHY: The load gets the alignment of the whole vector, not the stated one.

target triple = "aarch64-unknown-linux-gnu"

define <1 x float> @src(ptr %p, <4 x float> %b) {
  %a = call <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr align 4 %p, i64 1, i1 false, i32 1, i32 4)
  %r = call fast <1 x float> @llvm.matrix.multiply.v1f32.v4f32.v4f32(<4 x float> %a, <4 x float> %b, i32 1, i32 4, i32 1)
  ret <1 x float> %r
}

define <1 x float> @tgt(ptr %p, <4 x float> %b) {
  %1 = load <4 x float>, ptr %p, align 16
  %2 = fmul <4 x float> %1, %b
  %3 = call fast float @llvm.vector.reduce.fadd.v4f32(float 0.000000e+00, <4 x float> %2)
  %4 = insertelement <1 x float> poison, float %3, i64 0
  ret <1 x float> %4
}
