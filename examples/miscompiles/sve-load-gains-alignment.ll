; EXPECT: invalid
; KIND: ub
; WHY: The intrinsic does not need an alignment of 16.

target triple = "aarch64-unknown-linux-gnu"

define <vscale x 4 x float> @src(ptr %q) "target-features"="+sve" {
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.ld1.nxv4f32.p0(<vscale x 4 x i1> splat (i1 true), ptr %q)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @tgt(ptr %q) "target-features"="+sve" {
  %r = load <vscale x 4 x float>, ptr %q, align 16
  ret <vscale x 4 x float> %r
}
