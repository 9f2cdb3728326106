; EXPECT: invalid
; KIND: value
; WHY: nsz on the select lets a zero divisor flip, and with it the sign of an infinity.

define double @src(double %v, double %w, i1 %c) {
  %quotient = fdiv double %v, %w
  %r = select nnan nsz i1 %c, double %quotient, double %v
  ret double %r
}

define double @tgt(double %v, double %w, i1 %c) {
  %quotient = select nnan nsz i1 %c, double %w, double 1.000000e+00
  %r = fdiv double %v, %quotient
  ret double %r
}
