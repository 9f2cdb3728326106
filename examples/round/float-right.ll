; EXPECT: valid
; WHY: A whole number is never subnormal.

define float @src(float %x) {
  %whole = call float @llvm.round.f32(float %x)
  ret float %whole
}

define float @tgt(float %x) {
  %whole = call nofpclass(sub) float @llvm.round.f32(float %x)
  ret float %whole
}
