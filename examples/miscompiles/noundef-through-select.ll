; EXPECT: invalid
; KIND: ub
; WHY: A select of constants is still poison if its condition is.

define double @src(double %v) {
  %is = fcmp oeq double %v, 2.0
  %r = select i1 %is, double 2.0, double 0.0
  ret double %r
}

define noundef double @tgt(double %v) {
  %is = fcmp oeq double %v, 2.0
  %r = select i1 %is, double 2.0, double 0.0
  ret double %r
}
