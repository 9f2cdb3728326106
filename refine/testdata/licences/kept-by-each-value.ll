; EXPECT: valid
; WHY: Flags differ within the function, and no value gains one.

define float @src_twins_kept(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  %b = fadd float %x, %y
  %r = fdiv float %a, %b
  ret float %r
}

define float @tgt_twins_kept(float %x, float %y, ptr %p) {
  %b = fadd float %y, %x
  %a = fadd reassoc float %y, %x
  %r = fdiv float %a, %b
  ret float %r
}

define float @src_twins_intersected(float %x, float %y, ptr %p) {
  %a = fadd reassoc float %x, %y
  %b = fadd float %x, %y
  store float %a, ptr %p
  %r = fmul reassoc float %b, %b
  ret float %r
}

define float @tgt_twins_intersected(float %x, float %y, ptr %p) {
  %a = fadd float %x, %y
  store float %a, ptr %p
  %r = fmul reassoc float %a, %a
  ret float %r
}

define float @src_identity_on_one_arm(float %x, float %y, float %z, i1 %c) {
  %m = fmul float %x, %z
  %a = fadd reassoc float %y, %m
  %r = select i1 %c, float %a, float 1.0
  ret float %r
}

define float @tgt_identity_on_one_arm(float %x, float %y, float %z, i1 %c) {
  %m = fmul float %x, %z
  %s = select i1 %c, float %m, float 0.0
  %t = select i1 %c, float %y, float 1.0
  %r = fadd reassoc float %t, %s
  ret float %r
}

define float @src_fence_in_strict_code(float %x, float %y, float %z) {
  %s = fadd reassoc float %x, %y
  %f = call float @llvm.arithmetic.fence(float %s)
  %r = fadd float %f, %z
  ret float %r
}

define float @tgt_fence_in_strict_code(float %x, float %y, float %z) {
  %s = fadd reassoc float %x, %y
  %r = fadd float %s, %z
  ret float %r
}

define float @src_fence_twice(float %x, float %y, float %z) {
  %t = fadd reassoc float %x, %y
  %s = call float @llvm.arithmetic.fence(float %t)
  %f = call float @llvm.arithmetic.fence(float %s)
  %r = fadd reassoc float %f, %z
  ret float %r
}

define float @tgt_fence_twice(float %x, float %y, float %z) {
  %s = fadd reassoc float %x, %y
  %f = call float @llvm.arithmetic.fence(float %s)
  %r = fadd reassoc float %f, %z
  ret float %r
}
