; EXPECT: invalid
; KIND: poison
; WHY: Two signalling NaNs may give a quiet one.

define double @src(double nofpclass(qnan) %a, double nofpclass(qnan) %b) {
  %r = call double @llvm.minimumnum.f64(double %a, double %b)
  ret double %r
}

define nofpclass(qnan) double @tgt(double nofpclass(qnan) %a, double nofpclass(qnan) %b) {
  %r = call double @llvm.minimumnum.f64(double %a, double %b)
  ret double %r
}
