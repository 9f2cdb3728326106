; EXPECT: invalid
; KIND: poison
; WHY: The product of 0 and infinity is NaN, which ninf on the negation allows. ninf on the product does not.

define double @src(double %v, double %w) {
  %product = fmul double %v, %w
  %r = fneg ninf double %product
  ret double %r
}

define double @tgt(double %v, double %w) {
  %1 = fneg ninf double %w
  %r = fmul ninf double %v, %1
  ret double %r
}
