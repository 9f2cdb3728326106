; EXPECT: invalid
; KIND: value
; WHY: Equal over the reals, but only by a step whose flag is missing.

define float @src_outer(float %x) {
  %a = fmul reassoc float %x, 3.0
  %r = fmul float %a, 5.0
  ret float %r
}

define float @tgt_outer(float %x) {
  %r = fmul float %x, 15.0
  ret float %r
}

define float @src_two_deep(float %x, float %y, float %z) {
  %a = fadd float %x, %y
  %b = fadd float %a, %z
  %r = fadd reassoc nsz float %b, 1.0
  ret float %r
}

define float @tgt_two_deep(float %x, float %y, float %z) {
  %a = fadd reassoc nsz float %y, %z
  %b = fadd reassoc nsz float %a, %x
  %r = fadd reassoc nsz float %b, 1.0
  ret float %r
}

define float @src_reciprocal(float %x, float %y) {
  %r = fdiv reassoc nsz float %x, %y
  ret float %r
}

define float @tgt_reciprocal(float %x, float %y) {
  %a = fdiv reassoc nsz float 1.0, %y
  %r = fmul reassoc nsz float %x, %a
  ret float %r
}

define float @src_constant_reciprocal(float %x) {
  %r = fdiv reassoc nsz float %x, 3.0
  ret float %r
}

define float @tgt_constant_reciprocal(float %x) {
  %r = fmul reassoc nsz float %x, 0x3FD5555560000000
  ret float %r
}

define float @src_fusion(float %x, float %y, float %z) {
  %a = fmul reassoc nsz float %x, %y
  %r = fadd reassoc nsz float %a, %z
  ret float %r
}

define float @tgt_fusion(float %x, float %y, float %z) {
  %r = call reassoc nsz float @llvm.fma(float %x, float %y, float %z)
  ret float %r
}

define float @src_fusion_by_product_alone(float %x, float %y, float %z) {
  %a = fmul contract float %x, %y
  %r = fadd float %a, %z
  ret float %r
}

define float @tgt_fusion_by_product_alone(float %x, float %y, float %z) {
  %r = call contract float @llvm.fma(float %x, float %y, float %z)
  ret float %r
}

define float @src_arcp_does_not_regroup(float %x, float %y, float %z) {
  %a = fmul arcp float %x, %y
  %r = fdiv arcp float %a, %z
  ret float %r
}

define float @tgt_arcp_does_not_regroup(float %x, float %y, float %z) {
  %a = fdiv arcp float %y, %z
  %r = fmul arcp float %x, %a
  ret float %r
}

define float @src_arcp_does_not_swap(float %x, float %y, float %z) {
  %a = fdiv arcp float %y, %z
  %r = fmul arcp float %x, %a
  ret float %r
}

define float @tgt_arcp_does_not_swap(float %x, float %y, float %z) {
  %a = fdiv arcp float %x, %z
  %r = fmul arcp float %y, %a
  ret float %r
}

define float @src_contract_does_not_regroup(float %x, float %y) {
  %a = fadd contract float %x, 1.0
  %r = fmul contract float %a, %y
  ret float %r
}

define float @tgt_contract_does_not_regroup(float %x, float %y) {
  %r = call contract float @llvm.fma(float %x, float %y, float %y)
  ret float %r
}

define float @src_contract_does_not_split(float %x, float %y, float %z) {
  %r = call contract float @llvm.fma(float %x, float %y, float %z)
  ret float %r
}

define float @tgt_contract_does_not_split(float %x, float %y, float %z) {
  %a = fmul contract float %x, %y
  %r = fadd contract float %a, %z
  ret float %r
}

define float @src_afn_does_not_regroup(float %x) {
  %a = fmul afn float %x, 3.0
  %r = fmul afn float %a, 5.0
  ret float %r
}

define float @tgt_afn_does_not_regroup(float %x) {
  %r = fmul afn float %x, 15.0
  ret float %r
}

define float @src_ordered_reduction(float %x, <4 x float> %v) {
  %r = call nsz float @llvm.vector.reduce.fadd(float %x, <4 x float> %v)
  ret float %r
}

define float @tgt_ordered_reduction(float %x, <4 x float> %v) {
  %w = shufflevector <4 x float> %v, <4 x float> poison, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %r = call nsz float @llvm.vector.reduce.fadd(float %x, <4 x float> %w)
  ret float %r
}

define float @src_fence(float %x) {
  %a = fmul fast float %x, 3.0
  %f = call float @llvm.arithmetic.fence(float %a)
  %r = fmul fast float %f, 5.0
  ret float %r
}

define float @tgt_fence(float %x) {
  %r = fmul fast float %x, 15.0
  ret float %r
}
