; EXPECT: invalid
; KIND: flags
; WHY: The division had no licence, and gets that of the sum.

define double @src(double %u, double %v, double %w) {
  %minus = fneg double %u
  %quotient = fdiv double %minus, %v
  %r = fadd arcp double %quotient, %w
  ret double %r
}

define double @tgt(double %u, double %v, double %w) {
  %1 = fdiv arcp double %u, %v
  %r = fsub arcp double %w, %1
  ret double %r
}
