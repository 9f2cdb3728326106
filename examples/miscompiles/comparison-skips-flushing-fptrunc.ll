; EXPECT: invalid
; KIND: value
; WHY: A number that narrows to a subnormal compares equal to 0.

define i1 @src(double %u) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %narrow = fptrunc double %u to float
  %r = fcmp ole float %narrow, 0.0
  ret i1 %r
}

define i1 @tgt(double %u) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fcmp ole double %u, 0x3690000000000000
  ret i1 %r
}
