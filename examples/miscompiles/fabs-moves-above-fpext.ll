; EXPECT: invalid
; KIND: value
; WHY: fabs clears a NaN's sign, but the fpext that now follows it may set it again.

define float @src(half %a) {
  %w = fpext half %a to float
  %r = call float @llvm.fabs.f32(float %w)
  ret float %r
}

define float @tgt(half %a) {
  %magnitude = call half @llvm.fabs.f16(half %a)
  %r = fpext half %magnitude to float
  ret float %r
}
