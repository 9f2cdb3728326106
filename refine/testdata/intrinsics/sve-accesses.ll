; EXPECT: valid
; WHY: A masked access is that of LLVM, and one with no lane on touches nothing.

define <vscale x 4 x float> @src_load(<vscale x 4 x i1> %p, ptr %q) {
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.ld1(<vscale x 4 x i1> %p, ptr %q)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @tgt_load(<vscale x 4 x i1> %p, ptr %q) {
  %r = call <vscale x 4 x float> @llvm.masked.load(ptr %q, <vscale x 4 x i1> %p, <vscale x 4 x float> zeroinitializer)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @src_idle(ptr %q, <vscale x 4 x float> %a) {
  call void @llvm.aarch64.sve.st2(<vscale x 4 x float> %a, <vscale x 4 x float> %a, <vscale x 4 x i1> zeroinitializer, ptr %q)
  %r = call <vscale x 4 x float> @llvm.aarch64.sve.ld1rq(<vscale x 4 x i1> zeroinitializer, ptr %q)
  ret <vscale x 4 x float> %r
}

define <vscale x 4 x float> @tgt_idle(ptr %q, <vscale x 4 x float> %a) {
  ret <vscale x 4 x float> zeroinitializer
}
