; visitFPTrunc: C is exact in the narrow type.
define float @src(float %x, double %C) {
  %w = fpext float %x to double
  %s = fadd double %w, %C
  %r = fptrunc double %s to float
  ret float %r
}
define float @tgt(float %x, double %C) {
  %n = fptrunc double %C to float
  %r = fadd float %x, %n
  ret float %r
}
define i1 @llvm(float %x, double %C) {
  %narrow = fptrunc double %C to float
  %back = fpext float %narrow to double
  %r = fcmp oeq double %back, %C
  ret i1 %r
}
