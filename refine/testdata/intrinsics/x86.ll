; EXPECT: valid
; WHY: Each intrinsic is what the manual says, in plain IR.

define <4 x float> @src_min(<4 x float> %a, <4 x float> %b) {
  %r = call <4 x float> @llvm.x86.sse.min.ps(<4 x float> %a, <4 x float> %b)
  ret <4 x float> %r
}

define <4 x float> @tgt_min(<4 x float> %a, <4 x float> %b) {
  %c = fcmp olt <4 x float> %a, %b
  %r = select <4 x i1> %c, <4 x float> %a, <4 x float> %b
  ret <4 x float> %r
}

define <4 x float> @src_blend(<4 x float> %a, <4 x float> %b, <4 x i32> %m) {
  %f = bitcast <4 x i32> %m to <4 x float>
  %r = call <4 x float> @llvm.x86.sse41.blendvps(<4 x float> %a, <4 x float> %b, <4 x float> %f)
  ret <4 x float> %r
}

define <4 x float> @tgt_blend(<4 x float> %a, <4 x float> %b, <4 x i32> %m) {
  %c = icmp slt <4 x i32> %m, zeroinitializer
  %r = select <4 x i1> %c, <4 x float> %b, <4 x float> %a
  ret <4 x float> %r
}

define <4 x float> @src_load(ptr %p) {
  %r = call <4 x float> @llvm.x86.avx.maskload.ps(ptr %p, <4 x i32> <i32 0, i32 -1, i32 1, i32 0>)
  ret <4 x float> %r
}

define <4 x float> @tgt_load(ptr %p) {
  %q = getelementptr float, ptr %p, i64 1
  %x = load float, ptr %q, align 1
  %r = insertelement <4 x float> zeroinitializer, float %x, i64 1
  ret <4 x float> %r
}

define void @src_store(ptr %p, <4 x float> %a) {
  call void @llvm.x86.avx.maskstore.ps(ptr %p, <4 x i32> splat (i32 -1), <4 x float> %a)
  ret void
}

define void @tgt_store(ptr %p, <4 x float> %a) {
  store <4 x float> %a, ptr %p, align 1
  ret void
}

define double @src_fraction(<2 x double> %a) {
  %v = call <2 x double> @llvm.x86.xop.vfrcz.sd(<2 x double> %a)
  %r = extractelement <2 x double> %v, i64 1
  ret double %r
}

define double @tgt_fraction(<2 x double> %a) {
  ret double 0.0
}

define i1 @src_estimate() {
  %v = call <4 x float> @llvm.x86.sse.rcp.ps(<4 x float> splat (float 4.0))
  %x = extractelement <4 x float> %v, i64 0
  %r = fcmp olt float %x, 0x3FD0040000000000
  ret i1 %r
}

define i1 @tgt_estimate() {
  ret i1 true
}
