; EXPECT: unknown
; REASON: an approximation of powi on double, powi on float
; WHY: For x = 1.0001f and n = 500000 the sides give 5.2148e21 and 5.1601e21 (clang-22 -O0).
define float @src(float %x, i32 %n) {
  %e = fpext float %x to double
  %p = call double @llvm.powi.f64.i32(double %e, i32 %n)
  %r = fptrunc double %p to float
  ret float %r
}
define float @tgt(float %x, i32 %n) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 %n)
  ret float %r
}
