; EXPECT: invalid
; KIND: poison
; WHY: InstCombine adds nnan once fmod cannot set errno, but a NaN operand still gives NaN.

define double @src(double nofpclass(inf) %x) {
  %r = call double @fmod(double %x, double 3.0)
  ret double %r
}

define double @tgt(double nofpclass(inf) %x) {
  %r = frem nnan double %x, 3.0
  ret double %r
}

declare double @fmod(double, double)
