; EXPECT: invalid
; KIND: value
; WHY: The maximum of two +0 is +0 even with nsz, but the extension may flip it.

define double @src(float %u, float %v) {
  %wide.u = fpext float %u to double
  %wide.v = fpext float %v to double
  %r = call nsz double @fmax(double %wide.u, double %wide.v)
  ret double %r
}

define double @tgt(float %u, float %v) {
  %fmaxf = call nsz float @llvm.maxnum.f32(float %u, float %v)
  %r = fpext nsz float %fmaxf to double
  ret double %r
}

declare double @fmax(double, double)
