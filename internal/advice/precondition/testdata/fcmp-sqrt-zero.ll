; foldSqrtWithFcmpZero: C is +0.
define i1 @src(double %x, double %C) {
  %root = call double @llvm.sqrt.f64(double %x)
  %r = fcmp ogt double %root, %C
  ret i1 %r
}
define i1 @tgt(double %x, double %C) {
  %r = fcmp ogt double %x, %C
  ret i1 %r
}
define i1 @llvm(double %x, double %C) {
  %r = call i1 @llvm.is.fpclass.f64(double %C, i32 64)
  ret i1 %r
}
