; EXPECT: invalid
; KIND: flags
; WHY: A flagged operation may look through freeze, but not through the fence.

define float @src_freeze(float %x, float %y, float %z, ptr %o, i1 noundef %c) {
  %a = fadd reassoc float %x, %y
  %f = call float @llvm.arithmetic.fence.f32(float %a)
  %s = freeze float %f
  %r = fadd reassoc float %s, %z
  ret float %r
}

define float @tgt_freeze(float %x, float %y, float %z, ptr %o, i1 noundef %c) {
  %a = fadd reassoc float %x, %y
  %f = call float @llvm.arithmetic.fence.f32(float %a)
  %s = freeze float %a
  %r = fadd reassoc float %s, %z
  ret float %r
}
