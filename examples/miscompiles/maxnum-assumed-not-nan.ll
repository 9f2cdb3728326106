; EXPECT: invalid
; KIND: poison
; WHY: maxnum of a signalling NaN and a number may be NaN.

define double @src(double %a) {
  %r = call double @llvm.maxnum.f64(double %a, double 2.0)
  ret double %r
}

define nofpclass(nan) double @tgt(double %a) {
  %r = call double @llvm.maxnum.f64(double %a, double 2.0)
  ret double %r
}
