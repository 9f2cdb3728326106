; foldFabsWithFcmpZero: where operands are flushed, C is the least normal number.
define i1 @src(double %x, double %C) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %size = call double @llvm.fabs.f64(double %x)
  %r = fcmp olt double %size, %C
  ret i1 %r
}
define i1 @tgt(double %x, double %C) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fcmp oeq double %x, 0.0
  ret i1 %r
}
define i1 @llvm(double %x, double %C) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fcmp oeq double %C, 0x0010000000000000
  ret i1 %r
}
