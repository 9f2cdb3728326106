; foldFCmpIntToFPConst: C is positive, in the integer's range, and has a fraction.
define i1 @src(i32 %x, double %C) {
  %f = sitofp i32 %x to double
  %r = fcmp olt double %f, %C
  ret i1 %r
}
define i1 @tgt(i32 %x, double %C) {
  %whole = fptosi double %C to i32
  %r = icmp sle i32 %x, %whole
  ret i1 %r
}
define i1 @llvm(i32 %x, double %C) {
  %whole = call double @llvm.trunc.f64(double %C)
  %fraction = fcmp one double %whole, %C
  %positive = fcmp ogt double %C, 0.0
  %fits = fcmp ole double %C, 2147483647.0
  %range = and i1 %positive, %fits
  %r = and i1 %fraction, %range
  ret i1 %r
}
