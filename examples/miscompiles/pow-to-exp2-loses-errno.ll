; EXPECT: invalid
; KIND: memory
; WHY: InstCombine multiplies the exponent first. Where that overflows, exp2 meets an infinity and reports no range error.

define double @src(double %x) {
  %r = call double @pow(double 4.0, double %x)
  ret double %r
}

define double @tgt(double %x) {
  %twice = fmul double %x, 2.0
  %r = call double @exp2(double %twice)
  ret double %r
}

declare double @pow(double, double)
declare double @exp2(double)
