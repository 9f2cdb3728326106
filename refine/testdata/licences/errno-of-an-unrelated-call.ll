; EXPECT: invalid
; KIND: value
; WHY: The licence covers only the errno of the calls that it rewrites.

define double @src_dropped(double %x, double %y, double %z) {
  %k = call double @log(double %z)
  %s = call fast double @exp(double %x)
  %t = call fast double @exp(double %y)
  %r = fmul fast double %s, %t
  ret double %r
}

define double @tgt_dropped(double %x, double %y, double %z) {
  %s = fadd fast double %x, %y
  %r = call fast double @exp(double %s)
  ret double %r
}

define double @src_added(double %x, double %y, double %z) {
  %s = call reassoc double @exp(double %x)
  %t = call reassoc double @exp(double %y)
  %r = fmul reassoc double %s, %t
  ret double %r
}

define double @tgt_added(double %x, double %y, double %z) {
  %k = call double @sqrt(double %z)
  %s = fadd reassoc double %x, %y
  %r = call reassoc double @exp(double %s)
  ret double %r
}

declare double @log(double) nounwind willreturn
declare double @exp(double) nounwind willreturn
declare double @sqrt(double) nounwind willreturn
