; EXPECT: valid
; WHY: Each conversion is the plain one, and every FP4 number survives a trip through half.

define i16 @src_half(float %x) {
  %r = call i16 @llvm.convert.to.fp16.f32(float %x)
  ret i16 %r
}

define i16 @tgt_half(float %x) {
  %h = fptrunc float %x to half
  %r = bitcast half %h to i16
  ret i16 %r
}

define i4 @src_trip(i4 %x) {
  %h = call half @llvm.convert.from.arbitrary.fp.f16.i4(i4 %x, metadata !"Float4E2M1FN")
  %r = call i4 @llvm.convert.to.arbitrary.fp.i4.f16(half %h, metadata !"Float4E2M1FN", metadata !"round.tonearest", i1 false)
  ret i4 %r
}

define i4 @tgt_trip(i4 %x) {
  ret i4 %x
}

define i32 @src_wasm(float %x) {
  %r = call i32 @llvm.wasm.trunc.saturate.signed.i32.f32(float %x)
  ret i32 %r
}

define i32 @tgt_wasm(float %x) {
  %r = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  ret i32 %r
}

define <4 x float> @src_pmin(<4 x float> %a, <4 x float> %b) {
  %r = call <4 x float> @llvm.wasm.pmin.v4f32(<4 x float> %a, <4 x float> %b)
  ret <4 x float> %r
}

define <4 x float> @tgt_pmin(<4 x float> %a, <4 x float> %b) {
  %r = call <4 x float> @llvm.x86.sse.min.ps(<4 x float> %b, <4 x float> %a)
  ret <4 x float> %r
}
