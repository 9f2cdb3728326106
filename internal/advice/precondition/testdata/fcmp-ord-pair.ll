; foldLogicOfFCmps: C1 and C2 are +0.
define i1 @src(double %x, double %y, double %C1, double %C2) {
  %a = fcmp ord double %x, %C1
  %b = fcmp ord double %y, %C2
  %r = and i1 %a, %b
  ret i1 %r
}
define i1 @tgt(double %x, double %y, double %C1, double %C2) {
  %r = fcmp ord double %x, %y
  ret i1 %r
}
define i1 @llvm(double %x, double %y, double %C1, double %C2) {
  %a = call i1 @llvm.is.fpclass.f64(double %C1, i32 64)
  %b = call i1 @llvm.is.fpclass.f64(double %C2, i32 64)
  %r = and i1 %a, %b
  ret i1 %r
}
