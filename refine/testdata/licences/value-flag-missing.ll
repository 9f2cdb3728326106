; EXPECT: invalid
; KIND: value | poison
; WHY: What one operation does alone needs its value flags, and the target may not invent one.

define float @src_minus_itself(float %x) {
  %r = fsub reassoc nsz float %x, %x
  ret float %r
}

define float @tgt_minus_itself(float %x) {
  ret float 0.0
}

define float @src_over_itself(float %x) {
  %r = fdiv reassoc arcp float %x, %x
  ret float %r
}

define float @tgt_over_itself(float %x) {
  ret float 1.0
}

define float @src_plus_zero(float %x) {
  %r = fadd reassoc float %x, 0.0
  ret float %r
}

define float @tgt_plus_zero(float %x) {
  ret float %x
}

define float @src_plus_zero_in_a_sum(float %x, float %y) {
  %a = fadd reassoc float %x, 0.0
  %r = fadd reassoc float %a, %y
  ret float %r
}

define float @tgt_plus_zero_in_a_sum(float %x, float %y) {
  %r = fadd reassoc float %x, %y
  ret float %r
}

define float @src_times_zero_in_a_sum(float %x, float %y, float %z) {
  %a = fmul reassoc nsz float %x, 0.0
  %b = fadd reassoc nsz float %a, %y
  %r = fadd reassoc nsz float %b, %z
  ret float %r
}

define float @tgt_times_zero_in_a_sum(float %x, float %y, float %z) {
  %r = fadd reassoc nsz float %y, %z
  ret float %r
}

define float @src_swapped_difference(float %x, float %y) {
  %r = fsub reassoc float %x, %y
  ret float %r
}

define float @tgt_swapped_difference(float %x, float %y) {
  %a = fsub reassoc float %y, %x
  %r = fneg reassoc float %a
  ret float %r
}

define float @src_start_of_reduction(<4 x float> %v) {
  %r = call reassoc float @llvm.vector.reduce.fadd(float 0.0, <4 x float> %v)
  ret float %r
}

define float @tgt_start_of_reduction(<4 x float> %v) {
  %r = call reassoc float @llvm.vector.reduce.fadd(float -0.0, <4 x float> %v)
  ret float %r
}

define float @src_invented_nnan(float %x) {
  %a = fmul reassoc float %x, 3.0
  %r = fmul reassoc float %a, 5.0
  ret float %r
}

define float @tgt_invented_nnan(float %x) {
  %r = fmul reassoc nnan float %x, 15.0
  ret float %r
}

define float @src_moved_ninf(float %x, float %y, float %z) {
  %a = fmul reassoc ninf float %x, %y
  %r = fmul reassoc float %a, %z
  ret float %r
}

define float @tgt_moved_ninf(float %x, float %y, float %z) {
  %a = fmul reassoc float %x, %y
  %r = fmul reassoc ninf float %a, %z
  ret float %r
}

define float @src_class_attribute(float %x, float %y) {
  %a = fmul fast float %x, %x
  %r = fmul fast float %a, %y
  ret float %r
}

define float @tgt_class_attribute(float %x, float %y) {
  %a = fmul fast float %x, %y
  %b = fmul fast float %a, %x
  %r = call nofpclass(nnorm) float @llvm.arithmetic.fence(float %b)
  ret float %r
}

define float @src_half_power(float %x) {
  %r = call reassoc float @llvm.pow(float %x, float 0.5)
  ret float %r
}

define float @tgt_half_power(float %x) {
  %r = call reassoc float @llvm.sqrt(float %x)
  ret float %r
}
