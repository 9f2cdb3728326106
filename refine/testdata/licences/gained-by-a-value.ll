; EXPECT: invalid
; KIND: flags
; WHY: The source has the flag, but not on this value.

define float @src_merged_twins(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  %b = fadd float %x, %y
  store float %a, ptr %p
  ret float %b
}

define float @tgt_merged_twins(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  store float %a, ptr %p
  ret float %a
}

define <2 x float> @src_one_lane(<2 x float> %v) {
  %x = extractelement <2 x float> %v, i32 0
  %y = extractelement <2 x float> %v, i32 1
  %a = fdiv arcp float %x, 3.0
  %b = fdiv float %y, 3.0
  %w = insertelement <2 x float> poison, float %a, i32 0
  %r = insertelement <2 x float> %w, float %b, i32 1
  ret <2 x float> %r
}

define <2 x float> @tgt_one_lane(<2 x float> %v) {
  %r = fdiv arcp <2 x float> %v, splat (float 3.0)
  ret <2 x float> %r
}

define float @src_one_arm(float %x, float %y, float %z, i1 %c) {
  %a = fmul contract float %x, %z
  %b = fmul float %y, %z
  %r = select i1 %c, float %a, float %b
  ret float %r
}

define float @tgt_one_arm(float %x, float %y, float %z, i1 %c) {
  %s = select i1 %c, float %x, float %y
  %r = fmul contract float %s, %z
  ret float %r
}

define float @src_hoisted(float %x, float %y, i1 noundef %c) {
  br i1 %c, label %t, label %e
t:
  %a = fadd reassoc float %x, %y
  ret float %a
e:
  %b = fadd float %x, %y
  ret float %b
}

define float @tgt_hoisted(float %x, float %y, i1 noundef %c) {
  %a = fadd reassoc float %x, %y
  ret float %a
}

define float @src_operand(float %x, float %y, float %z) {
  %m = fmul float %x, %y
  %r = fadd contract float %m, %z
  ret float %r
}

define float @tgt_operand(float %x, float %y, float %z) {
  %m = fmul contract float %x, %y
  %r = fadd contract float %m, %z
  ret float %r
}

define float @src_swapped(float %x, float %y, float %z) {
  %m = fmul reassoc float %x, %y
  %r = fadd float %m, %z
  ret float %r
}

define float @tgt_swapped(float %x, float %y, float %z) {
  %m = fmul float %x, %y
  %r = fadd reassoc float %m, %z
  ret float %r
}

define float @src_above_a_regrouping(float %x, float %y, float %z) {
  %a = fadd reassoc float %x, %y
  %b = fadd reassoc float %a, %z
  %r = fmul float %b, 3.0
  ret float %r
}

define float @tgt_above_a_regrouping(float %x, float %y, float %z) {
  %a = fadd reassoc float %y, %z
  %b = fadd reassoc float %x, %a
  %r = fmul reassoc float %b, 3.0
  ret float %r
}

define float @src_behind_a_condition(float %x, float %y) {
  %a = fadd float %x, %y
  %c = fcmp olt float %a, 1.0
  %m = fmul reassoc float %x, %y
  %r = select i1 %c, float %m, float %x
  ret float %r
}

define float @tgt_behind_a_condition(float %x, float %y) {
  %a = fadd reassoc float %x, %y
  %c = fcmp olt float %a, 1.0
  %m = fmul reassoc float %x, %y
  %r = select i1 %c, float %m, float %x
  ret float %r
}

define float @src_other_function(float %x, float %y, ptr %p) {
  %a = call afn float @llvm.sin(float %x)
  store float %a, ptr %p
  %r = call float @llvm.sin(float %y)
  ret float %r
}

define float @tgt_other_function(float %x, float %y, ptr %p) {
  %a = call afn float @llvm.sin(float %x)
  store float %a, ptr %p
  %r = call afn float @llvm.sin(float %y)
  ret float %r
}

define float @src_exact_rewrite(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %y, %y
  store float %a, ptr %p
  %r = fmul float %x, 2.0
  ret float %r
}

define float @tgt_exact_rewrite(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %y, %y
  store float %a, ptr %p
  %r = fadd reassoc float %x, %x
  ret float %r
}

define float @src_fence_before_fusion(float %x, float %y, float %z) {
  %s = fmul contract float %x, %y
  %f = call float @llvm.arithmetic.fence(float %s)
  %r = fadd contract float %f, %z
  ret float %r
}

define float @tgt_fence_before_fusion(float %x, float %y, float %z) {
  %s = fmul contract float %x, %y
  %r = fadd contract float %s, %z
  ret float %r
}

define float @src_fence_moved(float %x, float %y, float %z) {
  %s = fadd reassoc float %x, %y
  %f = call float @llvm.arithmetic.fence(float %s)
  %r = fadd reassoc float %f, %z
  ret float %r
}

define float @tgt_fence_moved(float %x, float %y, float %z) {
  %t = fadd reassoc float %x, %y
  %s = fadd reassoc float %t, %z
  %f = call float @llvm.arithmetic.fence(float %s)
  ret float %f
}

define float @src_fence_on_an_argument(float %s, float %y) {
  %f = call float @llvm.arithmetic.fence(float %s)
  %r = fadd reassoc float %f, %y
  ret float %r
}

define float @tgt_fence_on_an_argument(float %s, float %y) {
  %r = fadd reassoc float %s, %y
  ret float %r
}

define float @src_attribute(float %x, float %y, float %z) {
  %r = fadd float %x, %y
  ret float %r
}

define float @tgt_attribute(float %x, float %y, float %z) "no-nans-fp-math"="true" {
  %r = fadd float %x, %y
  ret float %r
}
