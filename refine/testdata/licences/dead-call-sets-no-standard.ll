; EXPECT: valid
; WHY: The exponential without the flag feeds only a call that leads nowhere.

define double @src(double %v) {
  %plain = call double @llvm.exp.f64(double %v)
  %unused = call double @llvm.sin.f64(double %plain)
  %r = call reassoc double @llvm.exp.f64(double %v)
  ret double %r
}

define double @tgt(double %v) {
  %r = call reassoc double @llvm.exp.f64(double %v)
  ret double %r
}
