; EXPECT: unsupported
; REASON: long double is not | only for finite math | takes double
; WHY: In a real library the new symbol is another function.

target triple = "x86_64-unknown-linux-gnu"

define double @src_sinl_double(double %x) {
  %r = call double @sin(double %x)
  ret double %r
}

define double @tgt_sinl_double(double %x) {
  %r = call double @sinl(double %x)
  ret double %r
}

define fp128 @src_sinl_quad(fp128 %x) {
  %r = call fp128 @llvm.sqrt.f128(fp128 %x) memory(none) nounwind willreturn
  ret fp128 %r
}

define fp128 @tgt_sinl_quad(fp128 %x) {
  %r = call fp128 @sqrtl(fp128 %x) memory(none) nounwind willreturn
  ret fp128 %r
}

define double @src_finite(double %x) {
  %r = call double @exp(double %x)
  ret double %r
}

define double @tgt_finite(double %x) {
  %r = call double @__exp_finite(double %x)
  ret double %r
}

define float @src_fmin_float(float %a, float %b) {
  %r = call float @fminf(float %a, float %b)
  ret float %r
}

define float @tgt_fmin_float(float %a, float %b) {
  %r = call float @fmin(float %a, float %b)
  ret float %r
}

declare double @sin(double) nounwind willreturn
declare double @sinl(double) nounwind willreturn
declare fp128 @llvm.sqrt.f128(fp128)
declare fp128 @sqrtl(fp128) nounwind willreturn
declare double @exp(double) nounwind willreturn
declare double @__exp_finite(double) nounwind willreturn
declare float @fminf(float, float) nounwind willreturn
declare float @fmin(float, float) nounwind willreturn
