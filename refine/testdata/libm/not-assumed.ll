; EXPECT: unknown
; REASON: an approximation of pow on double
; WHY: No fact decides these, and no assumption covers them.

define double @src_square_to_pow(double %x) {
  %r = fmul double %x, %x
  ret double %r
}

define double @tgt_square_to_pow(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 2.0)
  ret double %r
}

define double @src_cube_in_two_roundings(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 3.0)
  ret double %r
}

define double @tgt_cube_in_two_roundings(double %x) {
  %s = fmul double %x, %x
  %r = fmul double %s, %x
  ret double %r
}
