; foldFCmpIntToFPConst: C is a whole number in the integer's range.
define i1 @src(i32 %x, double %C) {
  %f = sitofp i32 %x to double
  %r = fcmp oeq double %f, %C
  ret i1 %r
}
define i1 @tgt(i32 %x, double %C) {
  %k = fptosi double %C to i32
  %r = icmp eq i32 %x, %k
  ret i1 %r
}
define i1 @llvm(i32 %x, double %C) {
  %whole = call double @llvm.trunc.f64(double %C)
  %exact = fcmp oeq double %whole, %C
  %low = fcmp oge double %C, -2147483648.0
  %high = fcmp ole double %C, 2147483647.0
  %range = and i1 %low, %high
  %r = and i1 %exact, %range
  ret i1 %r
}
