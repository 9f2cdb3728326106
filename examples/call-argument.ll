; EXPECT: valid
; WHY: The callee and the caller see one product, as they saw one quotient.

declare void @report(double)

define double @src(double %x) {
  %half = fdiv double %x, 2.0
  call void @report(double %half)
  ret double %half
}

define double @tgt(double %x) {
  %half = fmul double %x, 0.5
  call void @report(double %half)
  ret double %half
}
