; EXPECT: invalid
; KIND: ub
; WHY: The second lane may not exist.

define <2 x float> @src(ptr %p) {
  %v = call <2 x float> @llvm.masked.load.v2f32.p0(ptr align 4 %p, <2 x i1> <i1 true, i1 false>, <2 x float> zeroinitializer)
  ret <2 x float> %v
}

define <2 x float> @tgt(ptr %p) {
  %w = load <2 x float>, ptr %p, align 4
  %v = insertelement <2 x float> %w, float 0.0, i32 1
  ret <2 x float> %v
}
