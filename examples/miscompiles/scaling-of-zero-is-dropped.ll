; EXPECT: invalid
; KIND: value
; WHY: Where subnormals flush, one compares equal to 0 and its product is 0. The target returns it unflushed.

define double @src(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %zero = fcmp oeq double %v, 0.0
  %scaled = fmul double %v, 1024.0
  %r = select i1 %zero, double %scaled, double %v
  ret double %r
}

define double @tgt(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  ret double %v
}
