; EXPECT: invalid
; KIND: value
; WHY: The power is +inf for -inf, and the root is NaN.

define float @src(float %v) {
  %r = call afn float @llvm.pow.f32(float %v, float 1.5)
  ret float %r
}

define float @tgt(float %v) {
  %sqrt = call afn float @llvm.sqrt.f32(float %v)
  %r = fmul afn float %v, %sqrt
  ret float %r
}
