; EXPECT: invalid
; KIND: value
; WHY: minnum may flush a subnormal that the select passed on.

define double @src(double nofpclass(nan) %v) "denormal-fp-math"="preserve-sign,ieee" {
  %less = fcmp olt double %v, 1.0
  %r = select nnan nsz i1 %less, double %v, double 1.0
  ret double %r
}

define double @tgt(double nofpclass(nan) %v) "denormal-fp-math"="preserve-sign,ieee" {
  %r = call nsz double @llvm.minnum.f64(double %v, double 1.000000e+00)
  ret double %r
}
