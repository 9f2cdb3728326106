; visitFCmpInst: narrowing C loses information.
define i1 @src(float %x, double %C) {
  %wide = fpext float %x to double
  %r = fcmp oeq double %wide, %C
  ret i1 %r
}
define i1 @tgt(float %x, double %C) {
  ret i1 false
}
define i1 @llvm(float %x, double %C) {
  %narrow = fptrunc double %C to float
  %back = fpext float %narrow to double
  %r = fcmp une double %back, %C
  ret i1 %r
}
