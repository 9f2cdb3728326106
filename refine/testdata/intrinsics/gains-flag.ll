; EXPECT: invalid
; KIND: flags
; WHY: The second sum gains reassoc, which the source has only on the first.

define <4 x float> @src_predicated(<4 x i1> %p, <4 x float> %a, <4 x float> %b, ptr %q) {
  %m = call reassoc <4 x float> @llvm.vp.fadd(<4 x float> %a, <4 x float> %a, <4 x i1> %p, i32 4)
  store <4 x float> %m, ptr %q
  %r = call <4 x float> @llvm.vp.fadd(<4 x float> %a, <4 x float> %b, <4 x i1> %p, i32 4)
  ret <4 x float> %r
}

define <4 x float> @tgt_predicated(<4 x i1> %p, <4 x float> %a, <4 x float> %b, ptr %q) {
  %m = call reassoc <4 x float> @llvm.vp.fadd(<4 x float> %a, <4 x float> %a, <4 x i1> %p, i32 4)
  store <4 x float> %m, ptr %q
  %r = call reassoc <4 x float> @llvm.vp.fadd(<4 x float> %a, <4 x float> %b, <4 x i1> %p, i32 4)
  ret <4 x float> %r
}
