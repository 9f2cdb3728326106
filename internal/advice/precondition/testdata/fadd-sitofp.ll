; foldFBinOpOfIntCasts: C is a whole number, and no sum overflows.
define double @src(i16 %x, double %C) {
  %f = sitofp i16 %x to double
  %r = fadd double %f, %C
  ret double %r
}
define double @tgt(i16 %x, double %C) {
  %e = sext i16 %x to i32
  %k = fptosi double %C to i32
  %s = add nsw i32 %e, %k
  %r = sitofp i32 %s to double
  ret double %r
}
define i1 @llvm(i16 %x, double %C) {
  %whole = call double @llvm.trunc.f64(double %C)
  %exact = fcmp oeq double %whole, %C
  %size = call double @llvm.fabs.f64(double %C)
  %fits = fcmp ole double %size, 2147450880.0
  %r = and i1 %exact, %fits
  ret i1 %r
}
