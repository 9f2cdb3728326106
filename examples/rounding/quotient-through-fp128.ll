; EXPECT: valid
; WHY: fp128 has over twice the digits of double, so rounding a quotient twice does no harm.

define double @src(double %a, double %b) {
  %wide.a = fpext double %a to fp128
  %wide.b = fpext double %b to fp128
  %wide = fdiv fp128 %wide.a, %wide.b
  %quotient = fptrunc fp128 %wide to double
  ret double %quotient
}

define double @tgt(double %a, double %b) {
  %quotient = fdiv double %a, %b
  ret double %quotient
}
