; EXPECT: unknown
; REASON: fold to another value | no steps were found
; WHY: The flags allow the other constant.

define float @src_sum() {
  %s = fadd reassoc float 16777216.0, 1.0
  %r = fadd reassoc float %s, -16777216.0
  ret float %r
}

define float @tgt_sum() {
  ret float 1.0
}

define float @src_reciprocal() {
  %r = fdiv arcp float 5.0, 3.0
  ret float %r
}

define float @tgt_reciprocal() {
  ret float 0x3FFAAAAAC0000000
}

define float @src_fused() {
  %s = fmul contract float 4097.0, 4097.0
  %r = fadd contract float %s, -16785408.0
  ret float %r
}

define float @tgt_fused() {
  ret float 1.0
}

define float @src_reduction() {
  %r = call reassoc float @llvm.vector.reduce.fadd.v2f32(float 16777216.0, <2 x float> <float 1.0, float 1.0>)
  ret float %r
}

define float @tgt_reduction() {
  ret float 16777218.0
}

define float @src_subnormal(float %a) {
  %s = fmul float %a, 0xB6B0000000000000
  %r = fmul reassoc float %s, 0x4002666660000000
  ret float %r
}

define float @tgt_subnormal(float %a) {
  %r = fmul reassoc float %a, 0xB6C4000000000000
  ret float %r
}

define float @src_underflow(float %a) {
  %s = fmul reassoc float %a, 0x39B0000000000000
  %r = fmul reassoc float %s, 0x39B0000000000000
  ret float %r
}

define float @tgt_underflow(float %a) {
  %r = fmul reassoc float %a, 0.0
  ret float %r
}

declare float @llvm.vector.reduce.fadd.v2f32(float, <2 x float>)
