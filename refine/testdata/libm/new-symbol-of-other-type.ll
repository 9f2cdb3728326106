; EXPECT: unsupported
; REASON: long double may not be | only for finite math | takes double | in a way of its own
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

define double @src_beside_finite(double %x) {
  %e = call double @__exp_finite(double %x)
  %r = call double @log(double %x)
  ret double %r
}

define double @tgt_beside_finite(double %x) {
  %e = call double @__exp_finite(double %x)
  %r = call double @__log_finite(double %x)
  ret double %r
}

define double @src_twin(double %x, double %y) {
  %e = call double @__exp_finite(double %x)
  %r = call double @exp(double %y)
  ret double %r
}

define double @tgt_twin(double %x, double %y) {
  %e = call double @exp(double %x)
  %r = call double @__exp_finite(double %y)
  ret double %r
}

define float @src_complex(float %a, float %b) {
  %r = call float @hypotf(float %a, float %b)
  ret float %r
}

define float @tgt_complex(float %a, float %b) {
  %r = call float @cabsf(float %a, float %b)
  ret float %r
}

declare double @log(double) nounwind willreturn
declare double @__log_finite(double) nounwind willreturn
declare float @hypotf(float, float) nounwind willreturn
declare float @cabsf(float, float) nounwind willreturn
declare double @sin(double) nounwind willreturn
declare double @sinl(double) nounwind willreturn
declare fp128 @llvm.sqrt.f128(fp128)
declare fp128 @sqrtl(fp128) nounwind willreturn
declare double @exp(double) nounwind willreturn
declare double @__exp_finite(double) nounwind willreturn
declare float @fminf(float, float) nounwind willreturn
declare float @fmin(float, float) nounwind willreturn
