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

define float @src_loop_gain(float %x, float %y, ptr %p, i64 noundef %n) {
s:
  br label %l
l:
  %i = phi i64 [0,%s],[%j,%l]
  %a = phi float [%x,%s],[%b,%l]
  %m = fmul reassoc float %y, %y
  store float %m, ptr %p
  %b = fadd float %a, %y
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %e
e:
  ret float %b
}

define float @tgt_loop_gain(float %x, float %y, ptr %p, i64 noundef %n) {
s:
  br label %l
l:
  %i = phi i64 [0,%s],[%j,%l]
  %a = phi float [%x,%s],[%b,%l]
  %m = fmul reassoc float %y, %y
  store float %m, ptr %p
  %b = fadd reassoc float %a, %y
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %e
e:
  ret float %b
}

define half @src_through_fptrunc(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  store float %a, ptr %p
  %b = fadd float %x, %y
  %r = fptrunc float %b to half
  ret half %r
}

define half @tgt_through_fptrunc(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  store float %a, ptr %p
  %r = fptrunc float %a to half
  ret half %r
}

define i1 @src_through_cmp(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  store float %a, ptr %p
  %b = fadd float %x, %y
  %r = fcmp olt float %b, %x
  ret i1 %r
}

define i1 @tgt_through_cmp(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  store float %a, ptr %p
  %r = fcmp olt float %a, %x
  ret i1 %r
}

define i1 @src_fcmp_gain(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  store float %a, ptr %p
  %b = fsub float %x, %y
  %r = fcmp olt float %b, 0.0
  ret i1 %r
}

define i1 @tgt_fcmp_gain(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  store float %a, ptr %p
  %b = fsub float %x, %y
  %r = fcmp reassoc olt float %b, 0.0
  ret i1 %r
}

define float @src_frem_gain(float %x, float %y, ptr %p) {
  %a = fadd fast float %x, %y
  store float %a, ptr %p
  %r = frem float %x, %y
  ret float %r
}

define float @tgt_frem_gain(float %x, float %y, ptr %p) {
  %a = fadd fast float %x, %y
  store float %a, ptr %p
  %r = frem afn float %x, %y
  ret float %r
}

define float @src_fence_ret(float %x, float %y) {
  %a = fadd reassoc float %x, %y
  %f = call float @llvm.arithmetic.fence(float %a)
  ret float %f
}

define float @tgt_fence_ret(float %x, float %y) {
  %a = fadd reassoc float %x, %y
  ret float %a
}

define float @src_fence_select(float %x, float %y, float %z, i1 %c) {
  %a = fadd reassoc float %x, %y
  %f = call float @llvm.arithmetic.fence(float %a)
  %s = select i1 %c, float %f, float %z
  %r = fsub reassoc float %s, %x
  ret float %r
}

define float @tgt_fence_select(float %x, float %y, float %z, i1 %c) {
  %a = fadd reassoc float %x, %y
  %s = select i1 %c, float %a, float %z
  %r = fsub reassoc float %s, %x
  ret float %r
}

define float @src_fence_two_operands(float %x, float %y, float %z) {
  %a = fadd reassoc float %x, %y
  %f = call float @llvm.arithmetic.fence(float %a)
  %r = fsub reassoc float %f, %a
  ret float %r
}

define float @tgt_fence_two_operands(float %x, float %y, float %z) {
  %a = fadd reassoc float %x, %y
  %r = fsub reassoc float %a, %a
  ret float %r
}

define float @src_fence_regrouped(float %x, float %y, float %z) {
  %a = fadd reassoc float %x, %y
  %b = fadd reassoc float %a, %z
  %f = call float @llvm.arithmetic.fence(float %b)
  %r = fmul reassoc float %f, %x
  ret float %r
}

define float @tgt_fence_regrouped(float %x, float %y, float %z) {
  %a = fadd reassoc float %z, %y
  %b = fadd reassoc float %a, %x
  %r = fmul reassoc float %b, %x
  ret float %r
}
