; EXPECT: valid
; WHY: Only the first lane is read.

define <2 x float> @src(ptr %p) {
  %v = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 4 %p, <2 x i1> <i1 true, i1 false>, <2 x float> zeroinitializer)
  ret <2 x float> %v
}

define <2 x float> @tgt(ptr %p) {
  %f = load float, ptr %p
  %v = insertelement <2 x float> zeroinitializer, float %f, i32 0
  ret <2 x float> %v
}
