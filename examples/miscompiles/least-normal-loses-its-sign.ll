; EXPECT: invalid
; KIND: value
; WHY: No magnitude is below a negative number.

define i1 @src(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %size = call double @llvm.fabs.f64(double %v)
  %r = fcmp ult double %size, 0x8010000000000000
  ret i1 %r
}

define i1 @tgt(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fcmp ueq double %v, 0.000000e+00
  ret i1 %r
}
