; EXPECT: invalid
; KIND: memory
; WHY: pow sets errno when the square overflows.

declare double @pow(double, double)

define double @src(double %v) {
  %r = call double @pow(double %v, double 2.0)
  ret double %r
}

define double @tgt(double %v) {
  %square = fmul double %v, %v
  ret double %square
}
