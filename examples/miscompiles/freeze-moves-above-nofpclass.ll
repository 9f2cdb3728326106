; EXPECT: invalid
; KIND: poison
; WHY: The call's nofpclass gives poison, which the freeze no longer stops.

define double @src(double %v) {
  %whole = call nofpclass(nan) double @llvm.ceil.f64(double %v)
  %r = freeze double %whole
  ret double %r
}

define double @tgt(double %v) {
  %v.fr = freeze double %v
  %whole = call nofpclass(nan) double @llvm.ceil.f64(double %v.fr)
  ret double %whole
}
