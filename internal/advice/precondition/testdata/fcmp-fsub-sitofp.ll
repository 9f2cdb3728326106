; foldFCmpFSubIntoFCmp, as of LLVM's pull request 185826: |C| is below 2^52.
define i1 @src(i32 %x, double %C) {
  %f = sitofp i32 %x to double
  %d = fsub double %C, %f
  %r = fcmp olt double %d, %C
  ret i1 %r
}
define i1 @tgt(i32 %x, double %C) {
  %f = sitofp i32 %x to double
  %r = fcmp ogt double %f, 0.0
  ret i1 %r
}
define i1 @llvm(i32 %x, double %C) {
  %size = call double @llvm.fabs.f64(double %C)
  %r = fcmp olt double %size, 0x4330000000000000
  ret i1 %r
}
