; EXPECT: unsupported
; REASON: long double may not be double
; WHY: Most targets have a wider one.

define double @src(double %x) {
  %r = call double @sin(double %x)
  ret double %r
}

define double @tgt(double %x) {
  %r = call double @sinl(double %x)
  ret double %r
}

declare double @sin(double) nounwind willreturn
declare double @sinl(double) nounwind willreturn
