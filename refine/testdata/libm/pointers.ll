; EXPECT: valid
; WHY: The second result goes through the pointer, and nan reads its payload from a string.

define double @src_frexp(double %x, ptr %p) {
  %r = call double @frexp(double %x, ptr %p)
  ret double %r
}

define double @tgt_frexp(double %x, ptr %p) {
  %s = call { double, i32 } @llvm.frexp.f64.i32(double %x)
  %r = extractvalue { double, i32 } %s, 0
  %e = extractvalue { double, i32 } %s, 1
  store i32 %e, ptr %p
  ret double %r
}

define double @src_modf(double %x, ptr %p) {
  %r = call double @modf(double %x, ptr %p)
  ret double %r
}

define double @tgt_modf(double %x, ptr %p) {
  %s = call { double, double } @llvm.modf.f64(double %x)
  %r = extractvalue { double, double } %s, 0
  %e = extractvalue { double, double } %s, 1
  store double %e, ptr %p
  ret double %r
}

define void @src_sincos(double %x, ptr %p, ptr %q) {
  call void @sincos(double %x, ptr %p, ptr %q)
  ret void
}

define void @tgt_sincos(double %x, ptr %p, ptr %q) {
  %s = call double @sin(double %x)
  %c = call double @cos(double %x)
  store double %s, ptr %p
  store double %c, ptr %q
  ret void
}

define double @src_remquo(ptr %p) {
  %r = call double @remquo(double -43.0, double 4.0, ptr %p)
  ret double %r
}

define double @tgt_remquo(ptr %p) {
  store i32 -11, ptr %p
  ret double 1.0
}

define double @src_remquo_low_bits(ptr %p) {
  %r = call double @remquo(double -43.0, double 4.0, ptr %p)
  ret double %r
}

define double @tgt_remquo_low_bits(ptr %p) {
  store i32 -3, ptr %p
  ret double 1.0
}

define double @src_nan() {
  %r = call double @nan(ptr @payload)
  ret double %r
}

define double @tgt_nan() {
  ret double 0x7FF8000000000123
}

declare double @frexp(double, ptr)
declare double @modf(double, ptr)
declare void @sincos(double, ptr, ptr)
declare double @sin(double)
declare double @cos(double)
declare double @remquo(double, double, ptr)
declare double @nan(ptr)
@payload = constant [6 x i8] c"0x123\00"
