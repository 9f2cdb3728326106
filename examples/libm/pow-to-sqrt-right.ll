; EXPECT: conditional
; WHY: With guards for -0 and -inf, the root is the same real number as the power.

define double @src(double %x) {
  %power = call double @llvm.pow.f64(double %x, double 0.5)
  ret double %power
}

define double @tgt(double %x) {
  %root = call double @llvm.sqrt.f64(double %x)
  %positive = call double @llvm.fabs.f64(double %root)
  %lowest = fcmp oeq double %x, 0xFFF0000000000000
  %power = select i1 %lowest, double 0x7FF0000000000000, double %positive
  ret double %power
}
