; EXPECT: invalid
; KIND: value
; WHY: The inner maximum may give either zero, and the outer one then gives +0.

define double @src(double %v, double %w) {
  %loose = call nsz double @llvm.maximum.f64(double %v, double %w)
  %r = call double @llvm.maximum.f64(double %loose, double %w)
  ret double %r
}

define double @tgt(double %v, double %w) {
  %loose = call nsz double @llvm.maximum.f64(double %v, double %w)
  ret double %loose
}
