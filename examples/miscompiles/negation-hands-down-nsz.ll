; EXPECT: invalid
; KIND: value
; WHY: nsz on the division lets a zero divisor flip, and with it the sign of an infinity.

define double @src(double %v, double %w) {
  %quotient = fdiv double %v, %w
  %r = fneg nsz double %quotient
  ret double %r
}

define double @tgt(double %v, double %w) {
  %1 = fneg nsz double %v
  %r = fdiv nsz double %1, %w
  ret double %r
}
