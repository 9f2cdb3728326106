; EXPECT: valid
; FLAGS: --disable-poison-input

define double @src(double %x, double %y) {
  %unused = fmul reassoc double %x, %y
  %same = fmul double %y, 1.0
  %r = call double @pure(double %same)
  ret double %r
}

define double @tgt(double %x, double %y) {
  %r = call double @pure(double %y)
  ret double %r
}

declare double @pure(double) memory(none) nounwind willreturn
