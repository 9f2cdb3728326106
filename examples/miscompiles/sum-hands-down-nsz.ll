; EXPECT: invalid
; KIND: value
; WHY: nsz on the division lets a zero divisor flip, and with it the sign of an infinity.

define double @src(double %u, double %v, double %w) {
  %minus = fneg double %u
  %quotient = fdiv double %minus, %v
  %r = fadd nsz double %quotient, %w
  ret double %r
}

define double @tgt(double %u, double %v, double %w) {
  %1 = fdiv nsz double %u, %v
  %r = fsub nsz double %w, %1
  ret double %r
}
