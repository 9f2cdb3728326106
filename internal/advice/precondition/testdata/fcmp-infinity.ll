; visitFCmpInst: C is +inf.
define i1 @src(double %x, double %C) {
  %r = fcmp olt double %x, %C
  ret i1 %r
}
define i1 @tgt(double %x, double %C) {
  %r = fcmp one double %x, %C
  ret i1 %r
}
define i1 @llvm(double %x, double %C) {
  %r = fcmp oeq double %C, 0x7FF0000000000000
  ret i1 %r
}
