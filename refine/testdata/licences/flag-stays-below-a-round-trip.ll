; EXPECT: valid
; WHY: The casts go, and the quotient keeps the flag that it had.

define double @src(float %v, float %w) {
  %quotient = fdiv nnan arcp float %v, %w
  %wide = fpext float %quotient to double
  %back = fptrunc double %wide to float
  %r = fpext float %back to double
  ret double %r
}

define double @tgt(float %v, float %w) {
  %quotient = fdiv nnan arcp float %v, %w
  %r = fpext float %quotient to double
  ret double %r
}
