; EXPECT: invalid
; KIND: value
; WHY: x86_fp80 has too few digits: its rounding can make a tie that the exact quotient does not have.

define double @src(double %a, double %b) {
  %wide.a = fpext double %a to x86_fp80
  %wide.b = fpext double %b to x86_fp80
  %wide = fdiv x86_fp80 %wide.a, %wide.b
  %quotient = fptrunc x86_fp80 %wide to double
  ret double %quotient
}

define double @tgt(double %a, double %b) {
  %quotient = fdiv double %a, %b
  ret double %quotient
}
