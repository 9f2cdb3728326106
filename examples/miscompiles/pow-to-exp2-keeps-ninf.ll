; EXPECT: invalid
; KIND: poison
; WHY: 2v overflows for a very negative v, where the power is 0.

define double @src(double %v) {
  %r = call ninf double @llvm.pow.f64(double 4.0, double %v)
  ret double %r
}

define double @tgt(double %v) {
  %mul = fmul ninf double %v, 2.000000e+00
  %exp2 = call ninf double @llvm.exp2.f64(double %mul)
  ret double %exp2
}
