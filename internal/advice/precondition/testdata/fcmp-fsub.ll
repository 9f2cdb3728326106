; foldFCmpFSubIntoFCmp: C is not infinite.
define i1 @src(double %x, double %C) {
  %d = fsub double %x, %C
  %r = fcmp oeq double %d, 0.0
  ret i1 %r
}
define i1 @tgt(double %x, double %C) {
  %r = fcmp oeq double %x, %C
  ret i1 %r
}
define i1 @llvm(double %x, double %C) {
  %r = call i1 @llvm.is.fpclass.f64(double %C, i32 507)
  ret i1 %r
}
