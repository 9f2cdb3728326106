; EXPECT: conditional
; WHY: The root and the quotient get afn from the power that they replace.

define double @src(double %v, double %w) {
  %power = call ninf afn double @llvm.pow.f64(double %v, double -0.5)
  %product = fmul reassoc double %power, %w
  %r = fneg double %product
  ret double %r
}

define double @tgt(double %v, double %w) {
  %root = call ninf afn double @llvm.sqrt.f64(double %v)
  %size = call ninf afn double @llvm.fabs.f64(double %root)
  %power = fdiv ninf afn double 1.0, %size
  %minus = fneg double %w
  %r = fmul double %power, %minus
  ret double %r
}
