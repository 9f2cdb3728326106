; EXPECT: conditional
; WHY: Each target rounds the same real number.

define double @src_square(double %x) {
  %r = call double @llvm.pow(double %x, double 2.0)
  ret double %r
}

define double @tgt_square(double %x) {
  %r = fmul double %x, %x
  ret double %r
}

define double @src_reciprocal(double %x) {
  %r = call double @llvm.powi.f64.i32(double %x, i32 -1)
  ret double %r
}

define double @tgt_reciprocal(double %x) {
  %r = fdiv double 1.0, %x
  ret double %r
}

define double @src_base_two(double %x) {
  %r = call double @pow(double 2.0, double %x)
  ret double %r
}

define double @tgt_base_two(double %x) {
  %r = call double @exp2(double %x)
  ret double %r
}

define double @src_base_ten(double %x) {
  %r = call double @pow(double 10.0, double %x)
  ret double %r
}

define double @tgt_base_ten(double %x) {
  %r = call double @exp10(double %x)
  ret double %r
}

define double @src_base_four(double %x) {
  %r = call double @llvm.pow.f64(double 4.0, double %x)
  ret double %r
}

define double @tgt_base_four(double %x) {
  %m = fmul double %x, 2.0
  %r = call double @llvm.exp2.f64(double %m)
  ret double %r
}

define double @src_whole_power(i32 %n) {
  %f = sitofp i32 %n to double
  %r = call double @exp2(double %f)
  ret double %r
}

define double @tgt_whole_power(i32 %n) {
  %r = call double @ldexp(double 1.0, i32 %n)
  ret double %r
}

define float @src_through_double(float %x) {
  %w = fpext float %x to double
  %s = call double @llvm.sin.f64(double %w)
  %r = fptrunc double %s to float
  ret float %r
}

define float @tgt_through_double(float %x) {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

declare double @pow(double, double)
declare double @exp2(double)
declare double @exp10(double)
declare double @ldexp(double, i32)
