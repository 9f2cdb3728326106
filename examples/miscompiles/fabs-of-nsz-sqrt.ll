; EXPECT: invalid
; KIND: value
; WHY: sqrt may give -0, with nsz or without, so fabs is needed.

define double @src(double %v) {
  %root = call nnan nsz double @llvm.sqrt.f64(double %v)
  %r = call double @llvm.fabs.f64(double %root)
  ret double %r
}

define double @tgt(double %v) {
  %root = call nnan nsz double @llvm.sqrt.f64(double %v)
  ret double %root
}
