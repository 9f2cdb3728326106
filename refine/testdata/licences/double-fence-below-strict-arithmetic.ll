; EXPECT: valid
; WHY: One fence does the work of two.

define float @src(float %x, float %y) {
  %once = call float @llvm.arithmetic.fence.f32(float %x)
  %twice = call float @llvm.arithmetic.fence.f32(float %once)
  %r = fadd float %twice, %y
  ret float %r
}

define float @tgt(float %x, float %y) {
  %once = call float @llvm.arithmetic.fence.f32(float %x)
  %r = fadd float %once, %y
  ret float %r
}
