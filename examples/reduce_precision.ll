; EXPECT: valid
; WHY: A maximum needs no wider type. It holds for NaNs only because a cast may keep a payload.

define float @src(float %a, float %b) {
  %wide.a = fpext float %a to double
  %wide.b = fpext float %b to double
  %wide = call double @llvm.maximum.f64(double %wide.a, double %wide.b)
  %max = fptrunc double %wide to float
  ret float %max
}

define float @tgt(float %a, float %b) {
  %max = call float @llvm.maximum.f32(float %a, float %b)
  ret float %max
}
