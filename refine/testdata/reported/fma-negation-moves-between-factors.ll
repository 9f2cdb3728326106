; EXPECT: valid
; WHY: The exact product is the same whichever factor is negated, and a NaN result has a free sign and the same payload choices.

define float @src(float %p, float %q, float %r) {
  %minus = fneg float %p
  %out = call float @llvm.fma.f32(float %minus, float %q, float %r)
  ret float %out
}

define float @tgt(float %p, float %q, float %r) {
  %minus = fneg float %q
  %out = call float @llvm.fma.f32(float %p, float %minus, float %r)
  ret float %out
}

declare float @llvm.fma.f32(float, float, float)
