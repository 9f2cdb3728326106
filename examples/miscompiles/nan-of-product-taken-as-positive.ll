; EXPECT: invalid
; KIND: poison
; WHY: inf times 0 is a NaN of either sign, so the shift may lose a set bit.

define i64 @src(double nofpclass(nan ninf nnorm nsub nzero) %v) {
  %product = fmul double %v, 0.0
  %bits = bitcast double %product to i64
  %r = shl i64 %bits, 1
  ret i64 %r
}

define i64 @tgt(double nofpclass(nan ninf nzero nsub nnorm) %v) {
  %product = fmul double %v, 0.000000e+00
  %bits = bitcast double %product to i64
  %r = shl nuw i64 %bits, 1
  ret i64 %r
}
