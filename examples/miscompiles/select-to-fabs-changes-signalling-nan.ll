; EXPECT: invalid
; KIND: value
; WHY: The result may be a signalling NaN, whose sign the select keeps.

define nofpclass(qnan) float @src(float %u) {
  %positive = fcmp ogt float %u, 0.0
  %minus = fneg float %u
  %r = select nsz i1 %positive, float %u, float %minus
  ret float %r
}

define nofpclass(qnan) float @tgt(float %u) {
  %r = call nsz float @llvm.fabs.f32(float %u)
  ret float %r
}
