; EXPECT: conditional
; WHY: Holds for a library that keeps the symmetries.

define double @src_sin(double %x) {
  %n = fneg double %x
  %r = call double @sin(double %n)
  ret double %r
}

define double @tgt_sin(double %x) {
  %s = call double @sin(double %x)
  %r = fneg double %s
  ret double %r
}

define double @src_tanh_under_nsz(double %x) {
  %n = fneg nsz double %x
  %r = call nsz double @llvm.tanh.f64(double %n)
  ret double %r
}

define double @tgt_tanh_under_nsz(double %x) {
  %s = call nsz double @llvm.tanh.f64(double %x)
  %r = fneg nsz double %s
  ret double %r
}

define double @src_cosh(double %x) {
  %a = call double @llvm.fabs.f64(double %x)
  %r = call double @llvm.cosh.f64(double %a)
  ret double %r
}

define double @tgt_cosh(double %x) {
  %r = call double @llvm.cosh.f64(double %x)
  ret double %r
}

define double @src_pow(double %x) {
  %n = fneg double %x
  %r = call double @llvm.pow.f64(double %n, double 4.0)
  ret double %r
}

define double @tgt_pow(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 4.0)
  ret double %r
}

declare double @sin(double)
