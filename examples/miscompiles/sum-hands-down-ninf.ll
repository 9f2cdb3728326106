; EXPECT: invalid
; KIND: poison
; WHY: A quotient by infinity is 0, so the sum's ninf says nothing of the divisor.

define double @src(double %u, double %v, double %w) {
  %minus = fneg double %u
  %quotient = fdiv double %minus, %v
  %r = fadd ninf double %quotient, %w
  ret double %r
}

define double @tgt(double %u, double %v, double %w) {
  %1 = fdiv ninf double %u, %v
  %r = fsub ninf double %w, %1
  ret double %r
}
