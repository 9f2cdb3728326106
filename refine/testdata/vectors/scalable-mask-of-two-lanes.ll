; EXPECT: invalid
; KIND: value
; WHY: The mask takes only scalars, yet its lanes differ. They are all true only where vscale is 1.

define <vscale x 2 x i1> @src() {
  ret <vscale x 2 x i1> splat (i1 true)
}

define <vscale x 2 x i1> @tgt() {
  %mask = call <vscale x 2 x i1> @llvm.get.active.lane.mask.nxv2i1.i64(i64 0, i64 2)
  ret <vscale x 2 x i1> %mask
}
