; EXPECT: invalid
; KIND: value
; WHY: Each target computes another number.

define double @src_double_for_square(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 2.0)
  ret double %r
}

define double @tgt_double_for_square(double %x) {
  %r = fadd double %x, %x
  ret double %r
}

define double @src_cube(double %x) {
  %r = call double @llvm.pow.f64(double %x, double 3.0)
  ret double %r
}

define double @tgt_cube(double %x) {
  %r = fmul double %x, %x
  ret double %r
}

define double @src_base_three(double %x) {
  %r = call double @llvm.pow.f64(double 3.0, double %x)
  ret double %r
}

define double @tgt_base_three(double %x) {
  %r = call double @llvm.exp2.f64(double %x)
  ret double %r
}

define double @src_base_four(double %x) {
  %r = call double @llvm.pow.f64(double 4.0, double %x)
  ret double %r
}

define double @tgt_base_four(double %x) {
  %m = fmul double %x, 4.0
  %r = call double @llvm.exp2.f64(double %m)
  ret double %r
}

define double @src_unsigned_power(i32 %n) {
  %f = uitofp i32 %n to double
  %r = call double @llvm.exp2.f64(double %f)
  ret double %r
}

define double @tgt_unsigned_power(i32 %n) {
  %r = call double @llvm.ldexp.f64.i32(double 1.0, i32 %n)
  ret double %r
}

define float @src_other_function(float %x) {
  %w = fpext float %x to double
  %s = call double @llvm.sin.f64(double %w)
  %r = fptrunc double %s to float
  ret float %r
}

define float @tgt_other_function(float %x) {
  %r = call float @llvm.tanh.f32(float %x)
  ret float %r
}
