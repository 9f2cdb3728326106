; EXPECT: invalid
; KIND: value
; WHY: A special value refutes each.

define i1 @src_exp_may_be_zero(double %x) {
  %r = call double @llvm.exp.f64(double %x)
  %c = fcmp oeq double %r, 0.0
  ret i1 %c
}

define i1 @tgt_exp_may_be_zero(double %x) {
  ret i1 false
}

define double @src_cos_is_not_odd(double %x) {
  %n = fneg double %x
  %r = call double @llvm.cos.f64(double %n)
  ret double %r
}

define double @tgt_cos_is_not_odd(double %x) {
  %c = call double @llvm.cos.f64(double %x)
  %r = fneg double %c
  ret double %r
}

define double @src_exp_is_not_even(double %x) {
  %n = fneg double %x
  %r = call double @llvm.exp.f64(double %n)
  ret double %r
}

define double @tgt_exp_is_not_even(double %x) {
  %r = call double @llvm.exp.f64(double %x)
  ret double %r
}

define double @src_odd_powi(double %x) {
  %n = fneg double %x
  %r = call double @llvm.powi.f64.i32(double %n, i32 5)
  ret double %r
}

define double @tgt_odd_powi(double %x) {
  %r = call double @llvm.powi.f64.i32(double %x, i32 5)
  ret double %r
}

define double @src_odd_pow(double %x) {
  %n = fneg double %x
  %r = call double @llvm.pow.f64(double %n, double 3.0)
  ret double %r
}

define double @tgt_odd_pow(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 3.0)
  ret double %r
}

define double @src_pow_of_minus_infinity(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 0.5)
  ret double %r
}

define double @tgt_pow_of_minus_infinity(double %x) {
  %s = call double @llvm.sqrt.f64(double %x)
  %r = call double @llvm.fabs.f64(double %s)
  ret double %r
}

define double @src_atan2_does_not_commute(double %x, double %y) {
  %r = call double @llvm.atan2.f64(double %x, double %y)
  ret double %r
}

define double @tgt_atan2_does_not_commute(double %x, double %y) {
  %r = call double @llvm.atan2.f64(double %y, double %x)
  ret double %r
}
