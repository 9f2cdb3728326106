; EXPECT: invalid
; KIND: value
; WHY: copysign keeps a NaN's payload and quiet bit; the subtraction need not.

define double @src(double %v) {
  %negated = fsub double -0.0, %v
  %r = call double @llvm.copysign.f64(double %v, double %negated)
  ret double %r
}

define double @tgt(double %v) {
  %negated = fsub double -0.0, %v
  ret double %negated
}
