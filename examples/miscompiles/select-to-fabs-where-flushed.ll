; EXPECT: invalid
; KIND: value
; WHY: A positive subnormal compares equal to 0, so the select negates it. fabs does not.

define double @src(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %low = fcmp ole double %v, 0.0
  %minus = fneg double %v
  %r = select nnan nsz i1 %low, double %minus, double %v
  ret double %r
}

define double @tgt(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = call nnan nsz double @llvm.fabs.f64(double %v)
  ret double %r
}
