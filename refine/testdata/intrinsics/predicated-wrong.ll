; EXPECT: invalid
; KIND: poison | ub | value
; WHY: A lane beyond the length is poison, a length may be out of range, and a sum leaves out the lanes that are off.

define <4 x float> @src_add(<4 x float> %a, <4 x float> %b) {
  %r = fadd <4 x float> %a, %b
  ret <4 x float> %r
}

define <4 x float> @tgt_add(<4 x float> %a, <4 x float> %b) {
  %r = call <4 x float> @llvm.vp.fadd(<4 x float> %a, <4 x float> %b, <4 x i1> splat (i1 true), i32 3)
  ret <4 x float> %r
}

define <4 x float> @src_length(<4 x float> %a, i32 noundef %n) {
  ret <4 x float> poison
}

define <4 x float> @tgt_length(<4 x float> %a, i32 noundef %n) {
  %r = call <4 x float> @llvm.vp.fneg(<4 x float> %a, <4 x i1> splat (i1 true), i32 %n)
  ret <4 x float> %r
}

define float @src_sum(float %s, <4 x float> noundef %a, <4 x i1> %p) {
  %r = call float @llvm.vp.reduce.fadd(float %s, <4 x float> %a, <4 x i1> %p, i32 4)
  ret float %r
}

define float @tgt_sum(float %s, <4 x float> noundef %a, <4 x i1> %p) {
  %r = call float @llvm.vector.reduce.fadd(float %s, <4 x float> %a)
  ret float %r
}
