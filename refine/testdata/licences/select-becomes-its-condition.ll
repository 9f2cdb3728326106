; EXPECT: valid
; WHY: The flagged quotient lies behind the select's condition.

define i1 @src(float %u, double %v, i1 %c, float %w) {
  %wide = fpext float %u to double
  %chosen = select i1 %c, double %wide, double %v
  %narrow = fptrunc double %chosen to float
  %quotient = fdiv arcp float %w, %narrow
  %less = fcmp olt float %quotient, %w
  %never = fcmp false float %narrow, %w
  %r = select i1 %less, i1 true, i1 %never
  ret i1 %r
}

define i1 @tgt(float %u, double %v, i1 %c, float %w) {
  %narrow = fptrunc double %v to float
  %chosen = select i1 %c, float %u, float %narrow
  %quotient = fdiv arcp float %w, %chosen
  %r = fcmp olt float %quotient, %w
  ret i1 %r
}
