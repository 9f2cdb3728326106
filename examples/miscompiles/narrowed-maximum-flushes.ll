; EXPECT: invalid
; KIND: value
; WHY: A subnormal float is a normal double, which does not flush.

define double @src(float nofpclass(nan) %v, float nofpclass(nan) %w) "denormal-fp-math"="preserve-sign,ieee" {
  %wide.v = fpext float %v to double
  %wide.w = fpext float %w to double
  %r = call double @llvm.minimum.f64(double %wide.v, double %wide.w)
  ret double %r
}

define double @tgt(float nofpclass(nan) %v, float nofpclass(nan) %w) "denormal-fp-math"="preserve-sign,ieee" {
  %r1 = call float @llvm.minimum.f32(float %v, float %w)
  %r = fpext float %r1 to double
  ret double %r
}
