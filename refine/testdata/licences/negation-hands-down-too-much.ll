; EXPECT: invalid
; KIND: poison
; WHY: An infinite divisor gave zero, and now gives poison.

define double @src_divisor(double %x, double %y) {
  %s = fdiv reassoc arcp double %y, %x
  %t = fmul reassoc double %s, 7.0
  %r = fneg ninf double %t
  ret double %r
}

define double @tgt_divisor(double %x, double %y) {
  %s = fdiv ninf double -7.0, %x
  %r = fmul double %s, %y
  ret double %r
}
