; EXPECT: conditional
; WHY: z / y may underflow to zero, but that is rounding, and no new pole.

define double @src(double %x, double nofpclass(zero) %y, double %z) {
  %t = fmul fast double %x, %y
  %r = fdiv fast double %t, %z
  ret double %r
}

define double @tgt(double %x, double nofpclass(zero) %y, double %z) {
  %t = fdiv fast double %z, %y
  %r = fdiv fast double %x, %t
  ret double %r
}
