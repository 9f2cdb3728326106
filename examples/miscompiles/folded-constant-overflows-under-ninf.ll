; EXPECT: invalid
; KIND: poison
; WHY: The product of the constants overflows, though the source is finite for a small v.

define double @src(double %v) {
  %minus = fneg double 1.0e300
  %large = fmul double %minus, %v
  %r = fmul reassoc ninf double %large, 1.0e100
  ret double %r
}

define double @tgt(double %v) {
  ret double poison
}
