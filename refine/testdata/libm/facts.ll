; EXPECT: valid
; WHY: Special values, signs and ranges need no assumption.

define i1 @src_exp_is_not_negative(double %x) {
  %r = call double @llvm.exp.f64(double %x)
  %c = fcmp olt double %r, 0.0
  ret i1 %c
}

define i1 @tgt_exp_is_not_negative(double %x) {
  ret i1 false
}

define i1 @src_sin_is_at_most_one(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  %c = fcmp ogt double %r, 1.0
  ret i1 %c
}

define i1 @tgt_sin_is_at_most_one(double %x) {
  ret i1 false
}

define double @src_log_of_one() {
  %r = call double @log(double 1.0)
  ret double %r
}

define double @tgt_log_of_one() {
  ret double 0.0
}

define double @src_pow_to_zero(double %x) {
  %r = call double @pow(double %x, double 0.0)
  ret double %r
}

define double @tgt_pow_to_zero(double %x) {
  ret double 1.0
}

define double @src_atan2_on_the_axis() {
  %r = call double @atan2(double -0.0, double -0.0)
  ret double %r
}

define double @tgt_atan2_on_the_axis() {
  ret double 0xC00921FB54442D18
}

define double @src_hypot_commutes(double %x, double %y) {
  %n = fneg double %x
  %r = call double @hypot(double %n, double %y)
  ret double %r
}

define double @tgt_hypot_commutes(double %x, double %y) {
  %r = call double @hypot(double %y, double %x)
  ret double %r
}

define double @src_even_powi(double %x) {
  %n = fneg double %x
  %r = call double @llvm.powi.f64.i32(double %n, i32 6)
  ret double %r
}

define double @tgt_even_powi(double %x) {
  %r = call double @llvm.powi.f64.i32(double %x, i32 6)
  ret double %r
}

define double @src_sincos(double %x) {
  %p = call { double, double } @llvm.sincos.f64(double %x)
  %r = extractvalue { double, double } %p, 1
  ret double %r
}

define double @tgt_sincos(double %x) {
  %r = call double @llvm.cos.f64(double %x)
  ret double %r
}

define double @src_finite_entry_point(double %x) {
  %r = call double @__exp_finite(double %x)
  ret double %r
}

define double @tgt_finite_entry_point(double %x) {
  %r = call double @exp(double %x)
  ret double %r
}

declare double @log(double)
declare double @pow(double, double)
declare double @atan2(double, double)
declare double @hypot(double, double)
declare double @__exp_finite(double)
declare double @exp(double)
