; EXPECT: invalid
; KIND: value
; WHY: These functions have another result.

define double @src_fmin_orders_no_zeros(double %x, double %y) {
  %r = call double @llvm.minnum.f64(double %x, double %y)
  ret double %r
}

define double @tgt_fmin_orders_no_zeros(double %x, double %y) {
  %r = call double @fmin(double %x, double %y)
  ret double %r
}

define double @src_remainder_is_not_fmod(double %x, double %y) {
  %r = call double @remainder(double %x, double %y)
  ret double %r
}

define double @tgt_remainder_is_not_fmod(double %x, double %y) {
  %r = call double @fmod(double %x, double %y)
  ret double %r
}

define double @src_logb() {
  %r = call double @logb(double 8.0)
  ret double %r
}

define double @tgt_logb() {
  ret double 4.0
}

declare double @fmin(double, double)
declare double @remainder(double, double)
declare double @fmod(double, double)
declare double @logb(double)
