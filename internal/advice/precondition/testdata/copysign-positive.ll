; visitCallInst: the sign bit of C is clear.
define double @src(double %x, double %C) {
  %r = call double @llvm.copysign.f64(double %x, double %C)
  ret double %r
}
define double @tgt(double %x, double %C) {
  %r = call double @llvm.fabs.f64(double %x)
  ret double %r
}
define i1 @llvm(double %x, double %C) {
  %bits = bitcast double %C to i64
  %r = icmp sge i64 %bits, 0
  ret i1 %r
}
