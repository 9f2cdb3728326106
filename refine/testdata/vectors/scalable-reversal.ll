; EXPECT: conditional
; WHY: Reversal moves lanes, so the proof covers vscale up to the bound.

define <vscale x 1 x float> @src(<vscale x 1 x float> %v) {
  %reversed = call <vscale x 1 x float> @llvm.vector.reverse.nxv1f32(<vscale x 1 x float> %v)
  %r = fneg <vscale x 1 x float> %reversed
  ret <vscale x 1 x float> %r
}

define <vscale x 1 x float> @tgt(<vscale x 1 x float> %v) {
  %negated = fneg <vscale x 1 x float> %v
  %r = call <vscale x 1 x float> @llvm.vector.reverse.nxv1f32(<vscale x 1 x float> %negated)
  ret <vscale x 1 x float> %r
}
