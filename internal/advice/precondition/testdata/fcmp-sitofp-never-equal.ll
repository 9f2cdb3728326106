; foldFCmpIntToFPConst: C is no whole number.
define i1 @src(i32 %x, double %C) {
  %f = sitofp i32 %x to double
  %r = fcmp oeq double %f, %C
  ret i1 %r
}
define i1 @tgt(i32 %x, double %C) {
  ret i1 false
}
define i1 @llvm(i32 %x, double %C) {
  %whole = call double @llvm.roundeven.f64(double %C)
  %r = fcmp une double %whole, %C
  ret i1 %r
}
