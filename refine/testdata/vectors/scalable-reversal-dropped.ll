; EXPECT: invalid
; KIND: value
; WHY: It holds for one lane, and for no more.

define <vscale x 1 x float> @src(<vscale x 1 x float> %v) {
  %r = call <vscale x 1 x float> @llvm.vector.reverse.nxv1f32(<vscale x 1 x float> %v)
  ret <vscale x 1 x float> %r
}

define <vscale x 1 x float> @tgt(<vscale x 1 x float> %v) {
  ret <vscale x 1 x float> %v
}
