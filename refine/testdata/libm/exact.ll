; EXPECT: valid
; WHY: These functions have one right result.

define double @src_floor(double %x) {
  %r = call double @floor(double %x)
  ret double %r
}

define double @tgt_floor(double %x) {
  %r = call double @llvm.floor.f64(double %x)
  ret double %r
}

define double @src_trunc(double %x) {
  %r = call double @trunc(double %x)
  ret double %r
}

define double @tgt_trunc(double %x) {
  %r = call double @llvm.trunc.f64(double %x)
  ret double %r
}

define double @src_fmin(double %x, double %y) {
  %r = call double @fmin(double %x, double %y)
  ret double %r
}

define double @tgt_fmin(double %x, double %y) {
  %r = call nsz double @llvm.minnum.f64(double %y, double %x)
  ret double %r
}

define double @src_scalbn(double %x, i32 %n) {
  %r = call double @scalbn(double %x, i32 %n)
  ret double %r
}

define double @tgt_scalbn(double %x, i32 %n) {
  %r = call double @ldexp(double %x, i32 %n)
  ret double %r
}

define double @src_fdim() {
  %r = call double @fdim(double 0x7FF0000000000000, double 0x7FF0000000000000)
  ret double %r
}

define double @tgt_fdim() {
  ret double 0.0
}

define double @src_logb() {
  %r = call double @logb(double 0x0000000000000003)
  ret double %r
}

define double @tgt_logb() {
  ret double -1073.0
}

define double @src_remainder() {
  %r = call double @remainder(double 5.0, double 2.0)
  ret double %r
}

define double @tgt_remainder() {
  ret double 1.0
}

define double @src_nextafter() {
  %r = call double @nextafter(double -1.0, double 0.0)
  ret double %r
}

define double @tgt_nextafter() {
  ret double 0xBFEFFFFFFFFFFFFF
}

declare double @floor(double)
declare double @trunc(double)
declare double @fmin(double, double)
declare double @scalbn(double, i32)
declare double @ldexp(double, i32)
declare double @fdim(double, double)
declare double @logb(double)
declare double @remainder(double, double)
declare double @nextafter(double, double)
