; EXPECT: valid
; WHY: With a divisor of eight the truncated quotient, the product and the difference are exact, and copysign repairs the sign of a zero result. Infinities and NaNs give a NaN that src may also give.

define float @src(float %v) {
  %out = frem float %v, 8.0
  ret float %out
}

define float @tgt(float %v) {
  %quot = fdiv float %v, 8.0
  %whole = call float @llvm.trunc.f32(float %quot)
  %taken = fmul float %whole, 8.0
  %rest = fsub float %v, %taken
  %out = call float @llvm.copysign.f32(float %rest, float %v)
  ret float %out
}

declare float @llvm.trunc.f32(float)
declare float @llvm.copysign.f32(float, float)
