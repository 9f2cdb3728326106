; EXPECT: valid
; WHY: A square root has its sign bit set only as -0.0 or a NaN, and the comparison ignores the sign of both.

define i1 @src(double %v) {
  %root = call double @llvm.sqrt.f64(double %v)
  %mag = call double @llvm.fabs.f64(double %root)
  %out = fcmp oge double %mag, 0.25
  ret i1 %out
}

define i1 @tgt(double %v) {
  %root = call double @llvm.sqrt.f64(double %v)
  %out = fcmp oge double %root, 0.25
  ret i1 %out
}

declare double @llvm.sqrt.f64(double)
declare double @llvm.fabs.f64(double)
