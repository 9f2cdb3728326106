; EXPECT: invalid
; KIND: call
; WHY: The callee and the caller saw one NaN, but two products may give two.

declare void @report(double)

define double @src(double %x) {
  %half = fdiv double %x, 2.0
  call void @report(double %half)
  ret double %half
}

define double @tgt(double %x) {
  %half = fdiv double %x, 2.0
  call void @report(double %half)
  %again = fmul double %x, 0.5
  ret double %again
}
