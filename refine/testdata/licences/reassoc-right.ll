; EXPECT: conditional
; WHY: Each target is a regrouping of its source.

define float @src_sum(float %x, float %y, float %z) {
  %a = fadd reassoc nsz float %x, %y
  %r = fadd reassoc nsz float %a, %z
  ret float %r
}

define float @tgt_sum(float %x, float %y, float %z) {
  %a = fadd reassoc nsz float %y, %z
  %r = fadd reassoc nsz float %x, %a
  ret float %r
}

define float @src_distribute(float %x, float %y, float %z) {
  %a = fmul reassoc nsz float %x, %z
  %b = fmul reassoc nsz float %y, %z
  %r = fsub reassoc nsz float %a, %b
  ret float %r
}

define float @tgt_distribute(float %x, float %y, float %z) {
  %a = fsub reassoc nsz float %x, %y
  %r = fmul reassoc nsz float %a, %z
  ret float %r
}

define float @src_cancel(float %x, float %y) {
  %a = fadd reassoc nsz float %x, %y
  %r = fsub reassoc nsz float %a, %y
  ret float %r
}

define float @tgt_cancel(float %x, float %y) {
  ret float %x
}

define float @src_to_constant(float %x) {
  %a = fadd reassoc nsz float %x, 3.0
  %r = fsub reassoc nsz float %a, %x
  ret float %r
}

define float @tgt_to_constant(float %x) {
  ret float 3.0
}

define float @src_rounded_constant(float %x) {
  %a = fdiv reassoc float %x, 3.0
  %r = fmul reassoc float %a, 5.0
  ret float %r
}

define float @tgt_rounded_constant(float %x) {
  %r = fmul reassoc float %x, 0x3FFAAAAAA0000000
  ret float %r
}

define float @src_common_denominator(float %x, float %y) {
  %a = fadd reassoc nsz float %x, %y
  %b = fdiv reassoc nsz float %x, %a
  %d = fdiv reassoc nsz float %y, %a
  %r = fadd reassoc nsz float %b, %d
  ret float %r
}

define float @tgt_common_denominator(float %x, float %y) {
  ret float 1.0
}

define float @src_under_negation(float %x) {
  %a = fmul reassoc float %x, 3.0
  %b = fmul reassoc float %a, 5.0
  %r = fneg float %b
  ret float %r
}

define float @tgt_under_negation(float %x) {
  %r = fmul reassoc float %x, -15.0
  ret float %r
}

define float @src_under_floor(float %x) {
  %a = fmul reassoc float %x, 3.0
  %b = fmul reassoc float %a, 5.0
  %f = call float @llvm.floor(float %b)
  %g = fmul reassoc float %f, 3.0
  %r = fmul reassoc float %g, 7.0
  ret float %r
}

define float @tgt_under_floor(float %x) {
  %b = fmul reassoc float %x, 15.0
  %f = call float @llvm.floor(float %b)
  %r = fmul reassoc float %f, 21.0
  ret float %r
}

define float @src_through_select(float %x, i1 %c) {
  %s = select i1 %c, float 3.0, float 7.0
  %a = fmul reassoc float %x, %s
  %r = fmul reassoc float %a, 5.0
  ret float %r
}

define float @tgt_through_select(float %x, i1 %c) {
  %s = select i1 %c, float 15.0, float 35.0
  %r = fmul reassoc float %x, %s
  ret float %r
}

define float @src_changed_atom(float %x, float %y) {
  %t = fcmp olt float %x, %y
  %s = select i1 %t, float %x, float %y
  %a = fmul reassoc nsz float %s, 3.0
  %r = fmul reassoc nsz float %a, 5.0
  ret float %r
}

define float @tgt_changed_atom(float %x, float %y) {
  %t = fcmp uge float %x, %y
  %s = select i1 %t, float %y, float %x
  %r = fmul reassoc nsz float %s, 15.0
  ret float %r
}

define float @src_swapped_groupings(float %x, float %y, float %z, ptr %p) {
  %a = fadd reassoc nsz float %x, %y
  %b = fadd reassoc nsz float %a, %z
  %d = fadd reassoc nsz float %x, %z
  %e = fadd reassoc nsz float %d, %y
  store float %b, ptr %p
  ret float %e
}

define float @tgt_swapped_groupings(float %x, float %y, float %z, ptr %p) {
  %a = fadd reassoc nsz float %x, %y
  %b = fadd reassoc nsz float %a, %z
  %d = fadd reassoc nsz float %x, %z
  %e = fadd reassoc nsz float %d, %y
  store float %e, ptr %p
  ret float %b
}

define float @src_absorbed(float %x) {
  %a = fmul float %x, 3.0
  %r = fmul reassoc float %a, 5.0
  ret float %r
}

define float @tgt_absorbed(float %x) {
  %r = fmul reassoc float %x, 15.0
  ret float %r
}

define float @src_reduction(float %x, <4 x float> %v) {
  %s = call float @llvm.vector.reduce.fadd(float -0.0, <4 x float> %v)
  %r = fadd reassoc nsz float %s, %x
  ret float %r
}

define float @tgt_reduction(float %x, <4 x float> %v) {
  %r = call reassoc nsz float @llvm.vector.reduce.fadd(float %x, <4 x float> %v)
  ret float %r
}

define float @src_split_fma(float %x, float %y, float %z) {
  %r = call reassoc float @llvm.fma(float %x, float %y, float %z)
  ret float %r
}

define float @tgt_split_fma(float %x, float %y, float %z) {
  %a = fmul reassoc float %x, %y
  %r = fadd reassoc float %a, %z
  ret float %r
}
