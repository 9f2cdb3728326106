; EXPECT: invalid
; KIND: poison
; WHY: The function may return NaN, and does for a NaN argument.

define nofpclass(inf zero sub norm) double @src(double %v) {
  %r = call double @llvm.ldexp.f64.i32(double %v, i32 7)
  ret double %r
}

define nofpclass(inf zero sub norm) double @tgt(double %v) {
  ret double poison
}
