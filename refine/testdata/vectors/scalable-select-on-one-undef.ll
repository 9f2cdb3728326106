; EXPECT: invalid
; KIND: value
; WHY: One undef condition picks a whole vector; a mask picks lane by lane.

define <vscale x 1 x float> @src(<vscale x 1 x i1> noundef %m, <vscale x 1 x float> %a, <vscale x 1 x float> %b) {
  %r = select i1 undef, <vscale x 1 x float> %a, <vscale x 1 x float> %b
  ret <vscale x 1 x float> %r
}

define <vscale x 1 x float> @tgt(<vscale x 1 x i1> noundef %m, <vscale x 1 x float> %a, <vscale x 1 x float> %b) {
  %r = select <vscale x 1 x i1> %m, <vscale x 1 x float> %a, <vscale x 1 x float> %b
  ret <vscale x 1 x float> %r
}
