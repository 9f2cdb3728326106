; EXPECT: invalid
; KIND: memory
; WHY: One side sets errno where the other does not.

define double @src_domain_error_lost(double %x) {
  %r = call double @sqrt(double %x)
  ret double %r
}

define double @tgt_domain_error_lost(double %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}

define double @src_domain_error_gained(double %x) {
  %r = call double @llvm.sqrt.f64(double %x)
  ret double %r
}

define double @tgt_domain_error_gained(double %x) {
  %r = call double @sqrt(double %x)
  ret double %r
}

define double @src_pole_lost(double %x) {
  %a = call double @llvm.fabs.f64(double %x)
  %r = call double @log(double %a)
  ret double %r
}

define double @tgt_pole_lost(double %x) {
  %a = call double @llvm.fabs.f64(double %x)
  %r = call double @llvm.log.f64(double %a)
  ret double %r
}

define double @src_overflow_lost(double %x) {
  %r = call double @exp(double %x)
  ret double %r
}

define double @tgt_overflow_lost(double %x) {
  %r = call double @llvm.exp.f64(double %x)
  ret double %r
}

define double @src_marked_as_silent(double %x) {
  %r = call double @sqrt(double %x)
  ret double %r
}

define double @tgt_marked_as_silent(double %x) {
  %r = call double @sqrt(double %x) memory(none)
  ret double %r
}

define double @src_unused_call(double %x) {
  %r = call double @acos(double %x)
  ret double %x
}

define double @tgt_unused_call(double %x) {
  ret double %x
}

define double @src_silent_call_kept(double %x) {
  %a = call double @sqrt(double %x)
  %r = call double @sqrt(double %x) memory(none)
  ret double %r
}

define double @tgt_silent_call_kept(double %x) {
  %r = call double @sqrt(double %x) memory(none)
  ret double %r
}

define double @src_order(double noundef %x, double noundef %y) {
  %a = call double @sqrt(double %x)
  %r = call double @log(double %y)
  ret double %r
}

define double @tgt_order(double noundef %x, double noundef %y) {
  %r = call double @log(double %y)
  %a = call double @sqrt(double %x)
  ret double %r
}

declare double @sqrt(double)
declare double @log(double)
declare double @exp(double)
declare double @acos(double)
