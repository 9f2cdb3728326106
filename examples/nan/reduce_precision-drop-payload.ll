; EXPECT: invalid
; KIND: value
; FLAGS: --nan=drop-payload
; WHY: If casts dropped payloads, the source could not give the NaN that the target passes on.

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
