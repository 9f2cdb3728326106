; EXPECT: invalid
; KIND: value
; WHY: -0 + 0 is +0, so the addition can go only with nsz. Try --suggest.

define double @src(double %v) {
  %sum = fadd double %v, 0.0
  ret double %sum
}

define double @tgt(double %v) {
  ret double %v
}
