; EXPECT: conditional
; WHY: The licensed result is folded into what follows it.

define double @src_constant(double %x) {
  %s = fsub double 7.0, %x
  %t = fadd nsz reassoc double %s, %x
  %r = fmul double %t, 0.5
  ret double %r
}

define double @tgt_constant(double %x) {
  ret double 3.5
}

define double @src_negation(double %x) {
  %s = fmul reassoc double %x, 3.0
  %t = fmul reassoc double %s, 7.0
  %r = fneg nnan double %t
  ret double %r
}

define double @tgt_negation(double %x) {
  %r = fmul nnan double %x, -21.0
  ret double %r
}
