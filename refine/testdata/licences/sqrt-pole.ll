; EXPECT: invalid
; KIND: value
; WHY: x/sqrt(x) is NaN at 0, where sqrt(x) is 0, and is undefined there over the reals too (lli).
define double @src(double %x) {
  %r = call afn double @llvm.sqrt.f64(double %x)
  ret double %r
}
define double @tgt(double %x) {
  %s = call afn double @llvm.sqrt.f64(double %x)
  %r = fdiv double %x, %s
  ret double %r
}
