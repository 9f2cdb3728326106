; EXPECT: valid
; WHY: Multiplying by one is exact, and handing a NaN back unchanged, even a signaling one, is among the permitted results.

define double @src(double %v) {
  %out = fmul double %v, 1.0
  ret double %out
}

define double @tgt(double %v) {
  ret double %v
}
