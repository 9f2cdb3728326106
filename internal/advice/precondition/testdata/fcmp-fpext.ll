; visitFCmpInst: C narrows without loss, to zero or a number that is not subnormal.
define i1 @src(float %x, double %C) {
  %wide = fpext float %x to double
  %r = fcmp olt double %wide, %C
  ret i1 %r
}
define i1 @tgt(float %x, double %C) {
  %narrow = fptrunc double %C to float
  %r = fcmp olt float %x, %narrow
  ret i1 %r
}
define i1 @llvm(float %x, double %C) {
  %narrow = fptrunc double %C to float
  %back = fpext float %narrow to double
  %exact = fcmp oeq double %back, %C
  %class = call i1 @llvm.is.fpclass.f32(float %narrow, i32 876)
  %r = and i1 %exact, %class
  ret i1 %r
}
