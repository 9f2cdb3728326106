; EXPECT: unsupported
; REASON: with an integer of another width than C's

define double @src_ldexp_i64(double %x, i64 %l) {
  %r = call double @llvm.ldexp.f64.i64(double %x, i64 %l)
  ret double %r
}

define double @tgt_ldexp_i64(double %x, i64 %l) {
  %r = call double @ldexp(double %x, i64 %l) memory(none) nounwind willreturn
  ret double %r
}

define i16 @src_lround_i16(double %x) {
  %r = call i16 @llvm.lround.i16.f64(double %x)
  ret i16 %r
}

define i16 @tgt_lround_i16(double %x) {
  %r = call i16 @lround(double %x) memory(none) nounwind willreturn
  ret i16 %r
}

declare double @llvm.ldexp.f64.i64(double, i64)
declare double @ldexp(double, i64) nounwind willreturn
declare i16 @llvm.lround.i16.f64(double)
declare i16 @lround(double) nounwind willreturn
