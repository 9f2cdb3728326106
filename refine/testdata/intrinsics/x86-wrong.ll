; EXPECT: invalid
; KIND: value
; WHY: The minimum does not commute, an estimate is not exact, and an idle lane keeps its value.

define <4 x float> @src_min(<4 x float> %a, <4 x float> %b) {
  %r = call <4 x float> @llvm.x86.sse.min.ps(<4 x float> %a, <4 x float> %b)
  ret <4 x float> %r
}

define <4 x float> @tgt_min(<4 x float> %a, <4 x float> %b) {
  %r = call <4 x float> @llvm.x86.sse.min.ps(<4 x float> %b, <4 x float> %a)
  ret <4 x float> %r
}

define <4 x float> @src_estimate() {
  %r = call <4 x float> @llvm.x86.sse.rcp.ps(<4 x float> splat (float 4.0))
  ret <4 x float> %r
}

define <4 x float> @tgt_estimate() {
  ret <4 x float> splat (float 0.25)
}

define <4 x float> @src_idle(<4 x float> %a, <4 x float> %b, <4 x float> %c, i8 %m) {
  %r = call <4 x float> @llvm.x86.avx512.mask.add.ss.round(<4 x float> %a, <4 x float> %b, <4 x float> %c, i8 %m, i32 4)
  ret <4 x float> %r
}

define <4 x float> @tgt_idle(<4 x float> %a, <4 x float> %b, <4 x float> %c, i8 %m) {
  %r = call <4 x float> @llvm.x86.avx512.mask.add.ss.round(<4 x float> %a, <4 x float> %b, <4 x float> zeroinitializer, i8 %m, i32 4)
  ret <4 x float> %r
}

define <16 x float> @src_rounding(<16 x float> %a, <16 x float> %b) {
  %r = call <16 x float> @llvm.x86.avx512.add.ps.512(<16 x float> %a, <16 x float> %b, i32 9)
  ret <16 x float> %r
}

define <16 x float> @tgt_rounding(<16 x float> %a, <16 x float> %b) {
  %r = fadd <16 x float> %a, %b
  ret <16 x float> %r
}
