; EXPECT: invalid
; KIND: value
; WHY: A legacy product of zero is +0, and a NaN makes the median a minimum.

define float @src_legacy(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float -2.0)
  ret float %r
}

define float @tgt_legacy(float %x) {
  %r = fmul float %x, -2.0
  ret float %r
}

define float @src_median(float %x) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float 1.0, float 0x7FF0000000000000)
  ret float %r
}

define float @tgt_median(float %x) {
  %r = call float @llvm.maximumnum.f32(float %x, float 1.0)
  ret float %r
}
