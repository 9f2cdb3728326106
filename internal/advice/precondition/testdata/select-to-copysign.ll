; foldSelectToCopysign: C1 and C2 differ in the sign alone, and C1 is the negative one.
define double @src(double %x, double %C1, double %C2) {
  %b = bitcast double %x to i64
  %c = icmp slt i64 %b, 0
  %r = select i1 %c, double %C1, double %C2
  ret double %r
}
define double @tgt(double %x, double %C1, double %C2) {
  %a = call double @llvm.fabs.f64(double %C2)
  %r = call double @llvm.copysign.f64(double %a, double %x)
  ret double %r
}
define i1 @llvm(double %x, double %C1, double %C2) {
  %one = bitcast double %C1 to i64
  %two = bitcast double %C2 to i64
  %difference = xor i64 %one, %two
  %opposite = icmp eq i64 %difference, -9223372036854775808
  %negative = icmp slt i64 %one, 0
  %r = and i1 %opposite, %negative
  ret i1 %r
}
