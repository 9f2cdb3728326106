; EXPECT: valid
; WHY: The freeze moves to the operand, and the sum keeps the flag that it had.

define double @src(double %u, double noundef %v, double %w) {
  %sum = fadd afn double %u, %v
  %fixed = freeze double %sum
  %r = fmul double %fixed, %w
  ret double %r
}

define double @tgt(double %u, double noundef %v, double %w) {
  %fixed = freeze double %u
  %sum = fadd afn double %fixed, %v
  %r = fmul double %sum, %w
  ret double %r
}
