; EXPECT: invalid
; KIND: value
; WHY: The product with 1 flushes a subnormal that the select passed on.

define double @src(double %v, double %w, i1 %c) "denormal-fp-math"="positive-zero,positive-zero" {
  %product = fmul double %v, %w
  %r = select nnan i1 %c, double %product, double %v
  ret double %r
}

define double @tgt(double %v, double %w, i1 %c) "denormal-fp-math"="positive-zero,positive-zero" {
  %product = select nnan i1 %c, double %w, double 1.000000e+00
  %r = fmul double %v, %product
  ret double %r
}
