; EXPECT: invalid
; KIND: value
; WHY: The NaN that minimum gives may be negative, so fabs is needed.

define double @src(double %v) {
  %size = call double @llvm.fabs.f64(double %v)
  %least = call double @llvm.minimum.f64(double %size, double 2.0)
  %r = call double @llvm.fabs.f64(double %least)
  ret double %r
}

define double @tgt(double %v) {
  %size = call double @llvm.fabs.f64(double %v)
  %least = call double @llvm.minimum.f64(double %size, double 2.000000e+00)
  ret double %least
}
