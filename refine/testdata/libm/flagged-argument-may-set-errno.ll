; EXPECT: conditional
; WHY: An infinite argument is poison on both sides, so both may break memory(none).

declare double @pow(double, double)
declare double @exp2(double)

define double @src(double %v) memory(none) {
  %r = call ninf double @pow(double 0.5, double %v)
  ret double %r
}

define double @tgt(double %v) memory(none) {
  %minus = fneg ninf double %v
  %r = call ninf double @exp2(double %minus)
  ret double %r
}
