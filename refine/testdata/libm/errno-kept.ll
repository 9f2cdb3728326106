; EXPECT: valid
; WHY: No error can arise, or the call does not report one.

define double @src_no_error(double %x) {
  %a = call double @llvm.fabs.f64(double %x)
  %r = call double @sqrt(double %a)
  ret double %r
}

define double @tgt_no_error(double %x) {
  %a = call double @llvm.fabs.f64(double %x)
  %r = call double @llvm.sqrt.f64(double %a)
  ret double %r
}

define double @src_no_memory(double %x) {
  %r = call double @log(double %x) memory(none)
  ret double %r
}

define double @tgt_no_memory(double %x) {
  %r = call double @llvm.log.f64(double %x)
  ret double %r
}

define double @src_twice(double %x) {
  %a = call double @log(double %x)
  %r = call double @log(double %x)
  ret double %r
}

define double @tgt_twice(double %x) {
  %r = call double @log(double %x)
  ret double %r
}

declare double @sqrt(double)
declare double @log(double)
