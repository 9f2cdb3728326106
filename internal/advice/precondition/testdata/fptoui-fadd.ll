; LLVM's pull request 210588: C is not negative, and the greatest integer plus C is not rounded up.
define i32 @src(i32 %x, double %C) {
  %f = uitofp i32 %x to double
  %sum = fadd double %f, %C
  %r = fptoui double %sum to i32
  ret i32 %r
}
define i32 @tgt(i32 %x, double %C) {
  ret i32 %x
}
define i1 @llvm(i32 %x, double %C) {
  %top = fadd double 4294967295.0, %C
  %stays = fcmp olt double %top, 4294967296.0
  %positive = fcmp oge double %C, 0.0
  %r = and i1 %stays, %positive
  ret i1 %r
}
