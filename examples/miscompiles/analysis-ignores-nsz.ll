; EXPECT: invalid
; KIND: value
; WHY: nsz lets the select give -0, which adding +0 would have turned into +0.

define double @src(double %v, i1 %c) {
  %size = call double @llvm.fabs.f64(double %v)
  %chosen = select nsz i1 %c, double %size, double 2.0
  %r = fadd double %chosen, 0.0
  ret double %r
}

define double @tgt(double %v, i1 %c) {
  %size = call double @llvm.fabs.f64(double %v)
  %chosen = select nsz i1 %c, double %size, double 2.000000e+00
  ret double %chosen
}
