; EXPECT: invalid
; KIND: value
; WHY: A subnormal v is read as +0 whatever its sign, so -v + -0 is +0, and -0 - v is -0.

define double @src(double %v, double %w) "denormal-fp-math"="positive-zero,positive-zero" {
  %minus = fneg double %v
  %r = fadd double %minus, %w
  ret double %r
}

define double @tgt(double %v, double %w) "denormal-fp-math"="positive-zero,positive-zero" {
  %r = fsub double %w, %v
  ret double %r
}
