; EXPECT: invalid
; KIND: poison
; WHY: A number below one half rounds to zero, though it is not zero itself.

define float @src(float nofpclass(zero) %x) {
  %whole = call float @llvm.round.f32(float %x)
  ret float %whole
}

define float @tgt(float nofpclass(zero) %x) {
  %whole = call nofpclass(zero) float @llvm.round.f32(float %x)
  ret float %whole
}
