; EXPECT: invalid
; KIND: ub
; WHY: InstCombine drops the arm whose NaN the result rules out, but keeps noundef on the call, so a poison %x becomes undefined behaviour.

define nofpclass(nan) double @src(double %x, i1 %c) {
  %s = select i1 %c, double 0x7FF8000000000000, double %x
  %r = call double @llvm.exp2.f64(double noundef %s)
  ret double %r
}

define nofpclass(nan) double @tgt(double %x, i1 %c) {
  %r = call double @llvm.exp2.f64(double noundef %x)
  ret double %r
}
