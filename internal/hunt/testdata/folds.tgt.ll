define float @halve(float %x) {
  %r = fmul float %x, 5.000000e-01
  ret float %r
}

define i1 @compare_widened(half %x, half %y) {
  %r = fcmp olt half %x, %y
  ret i1 %r
}

define double @signs_cancel(double %x, double %y) {
  %r = fmul nnan double %x, %y
  ret double %r
}

define i1 @is_infinite(float %x) {
  %1 = call float @llvm.fabs.f32(float %x)
  %r = fcmp oeq float %1, 0x7FF0000000000000
  ret i1 %r
}

define half @narrow_floor(half %x) {
  %1 = call half @llvm.floor.f16(half %x)
  ret half %1
}

define float @pick_sign(float %x) {
  %r = call float @llvm.copysign.f32(float 4.000000e+00, float %x)
  ret float %r
}

