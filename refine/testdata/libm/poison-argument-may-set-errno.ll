; EXPECT: valid
; WHY: The poison may stand for -inf, so the source breaks memory(none) wherever the target does.

declare double @log(double)

define double @src(double %v) memory(none) {
  %finite = fneg ninf double %v
  %r = call double @log(double %finite)
  ret double %v
}

define double @tgt(double %v) memory(none) {
  %minus = fneg double %v
  %r = call double @log(double %minus)
  ret double %v
}
