; EXPECT: invalid
; KIND: value
; WHY: The comparison becomes "or equal", so -0 is replaced by +0.

declare void @keep(i1)

define double @src(float %v) {
  %wide = fpext float %v to double
  %negative = fcmp olt double %wide, 0.0
  call void @keep(i1 %negative)
  %r = select i1 %negative, double 0.0, double %wide
  ret double %r
}

define double @tgt(float %v) {
  %negative = fcmp olt float %v, 0.000000e+00
  call void @keep(i1 %negative)
  %.inv = fcmp ole float %v, 0.000000e+00
  %r1 = select i1 %.inv, float 0.000000e+00, float %v
  %r = fpext float %r1 to double
  ret double %r
}
