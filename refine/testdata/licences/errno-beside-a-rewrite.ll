; EXPECT: conditional
; WHY: The call that is not rewritten stays.

define double @src_kept(double %x, double %y, double %z) {
  %k = call double @log(double %z)
  %s = call reassoc double @exp(double %x)
  %t = call reassoc double @exp(double %y)
  %r = fmul reassoc double %s, %t
  ret double %r
}

define double @tgt_kept(double %x, double %y, double %z) {
  %k = call double @log(double %z)
  %s = fadd reassoc double %x, %y
  %r = call reassoc double @exp(double %s)
  ret double %r
}

declare double @log(double) nounwind willreturn
declare double @exp(double) nounwind willreturn
