; EXPECT: invalid
; KIND: value
; WHY: The quotient may flush to a zero, which is not below 0.

declare void @keep(double)

define i1 @src(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %quotient = fdiv ninf double 1.0, %v
  call void @keep(double %quotient)
  %r = fcmp ninf olt double %quotient, 0.0
  ret i1 %r
}

define i1 @tgt(double %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %quotient = fdiv ninf double 1.000000e+00, %v
  call void @keep(double %quotient)
  %r = fcmp ninf olt double %v, 0.000000e+00
  ret i1 %r
}
