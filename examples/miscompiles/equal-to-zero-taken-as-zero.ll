; EXPECT: invalid
; KIND: value
; WHY: Where subnormals flush, one compares equal to 0, and the select passes it on.

define double @src(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %zero = fcmp oeq double %v, 0.0
  %r = select nsz i1 %zero, double %v, double 0.0
  ret double %r
}

define double @tgt(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  ret double 0.000000e+00
}
