; foldFDivConstantDivisor: under nnan, C is +0.
define double @src(double %x, double %C) {
  %r = fdiv nnan double %x, %C
  ret double %r
}
define double @tgt(double %x, double %C) {
  %r = call nnan double @llvm.copysign.f64(double 0x7FF0000000000000, double %x)
  ret double %r
}
define i1 @llvm(double %x, double %C) {
  %r = call i1 @llvm.is.fpclass.f64(double %C, i32 64)
  ret i1 %r
}
