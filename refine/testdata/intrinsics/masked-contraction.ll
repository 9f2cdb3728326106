; EXPECT: conditional
; WHY: contract lets a product and a sum under one mask fuse.

define <vscale x 4 x float> @src_merging(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) {
  %m = call contract <vscale x 4 x float> @llvm.aarch64.sve.fmul(<vscale x 4 x i1> %p, <vscale x 4 x float> %b, <vscale x 4 x float> %c)
  %r = call contract <vscale x 4 x float> @llvm.aarch64.sve.fadd(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %m)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @tgt_merging(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) {
  %r = call contract <vscale x 4 x float> @llvm.aarch64.sve.fmla(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @src_undef(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) {
  %m = call fast <vscale x 4 x float> @llvm.aarch64.sve.fmul.u(<vscale x 4 x i1> %p, <vscale x 4 x float> %b, <vscale x 4 x float> %c)
  %r = call fast <vscale x 4 x float> @llvm.aarch64.sve.fsub.u(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %m)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @tgt_undef(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c) {
  %r = call fast <vscale x 4 x float> @llvm.aarch64.sve.fmls.u(<vscale x 4 x i1> %p, <vscale x 4 x float> %a, <vscale x 4 x float> %b, <vscale x 4 x float> %c)
  ret <vscale x 4 x float> %r
}

define <4 x float> @src_predicated(<4 x i1> %p, <4 x float> %a, <4 x float> %b, <4 x float> %c, i32 %n) {
  %m = call contract <4 x float> @llvm.vp.fmul(<4 x float> %b, <4 x float> %c, <4 x i1> %p, i32 %n)
  %r = call contract <4 x float> @llvm.vp.fadd(<4 x float> %a, <4 x float> %m, <4 x i1> %p, i32 %n)
  ret <4 x float> %r
}

define <4 x float> @tgt_predicated(<4 x i1> %p, <4 x float> %a, <4 x float> %b, <4 x float> %c, i32 %n) {
  %r = call contract <4 x float> @llvm.vp.fma(<4 x float> %b, <4 x float> %c, <4 x float> %a, <4 x i1> %p, i32 %n)
  ret <4 x float> %r
}
