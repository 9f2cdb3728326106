; visitFCmpInst: C is neither zero nor NaN.
define i1 @src(double %x, double %C) {
  %s = call double @llvm.copysign.f64(double %C, double %x)
  %r = fcmp olt double %s, 0.0
  ret i1 %r
}
define i1 @tgt(double %x, double %C) {
  %bits = bitcast double %x to i64
  %r = icmp slt i64 %bits, 0
  ret i1 %r
}
define i1 @llvm(double %x, double %C) {
  %r = fcmp one double %C, 0.0
  ret i1 %r
}
