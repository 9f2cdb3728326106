; EXPECT: unknown
; REASON: @llvm.made.up
; WHY: With one lane the masks agree, but an unknown intrinsic may read the other lanes.

declare <vscale x 1 x float> @llvm.made.up(<vscale x 1 x float>) nounwind willreturn speculatable memory(none)

define <vscale x 1 x float> @src_masked(<vscale x 1 x i1> noundef %p, <vscale x 1 x float> noundef %a) {
  %u = call <vscale x 1 x float> @llvm.made.up(<vscale x 1 x float> %a)
  %r = select <vscale x 1 x i1> %p, <vscale x 1 x float> %u, <vscale x 1 x float> zeroinitializer
  ret <vscale x 1 x float> %r
}

define <vscale x 1 x float> @tgt_masked(<vscale x 1 x i1> noundef %p, <vscale x 1 x float> noundef %a) {
  %b = select <vscale x 1 x i1> %p, <vscale x 1 x float> %a, <vscale x 1 x float> zeroinitializer
  %u = call <vscale x 1 x float> @llvm.made.up(<vscale x 1 x float> %b)
  %r = select <vscale x 1 x i1> %p, <vscale x 1 x float> %u, <vscale x 1 x float> zeroinitializer
  ret <vscale x 1 x float> %r
}
