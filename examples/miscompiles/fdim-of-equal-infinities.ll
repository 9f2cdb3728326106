; EXPECT: invalid
; KIND: value
; WHY: InstCombine folds fdim as max(x - y, 0), which is NaN where C asks for +0.

define double @src() {
  %r = call double @fdim(double 0xFFF0000000000000, double 0xFFF0000000000000) memory(none)
  ret double %r
}

define double @tgt() {
  ret double 0x7FF8000000000000
}

declare double @fdim(double, double)
