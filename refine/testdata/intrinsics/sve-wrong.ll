; EXPECT: invalid
; KIND: value
; WHY: Fusing needs a flag, nsz may flip a zero, and a pattern of four lanes is all of them only at vscale 1.

define <vscale x 4 x float> @src_fused(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) {
  %m = call <vscale x 4 x float> @llvm.aarch64.sve.fmul(<vscale x 4 x i1> %p, <vscale x 4 x float> %b, <vscale x 4 x float> %c)
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.fadd(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %m)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @tgt_fused(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) {
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.fmla(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @src_nsz(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b) {
  %r = select <vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @tgt_nsz(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b) {
  %r = call nsz <vscale x 4 x float> @llvm.aarch64.sve.sel(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @src_pattern(<vscale x 4 x float> %a, <vscale x 4 x float> %b) {
  %p = call <vscale x 4 x i1> @llvm.aarch64.sve.ptrue(i32 4)
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.sel(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @tgt_pattern(<vscale x 4 x float> %a, <vscale x 4 x float> %b) {
  ret <vscale x 4 x float> %a
}
