; EXPECT: invalid
; KIND: attributes
; WHY: fabs does not return its argument.

define float @src_ret(float %a) {
  %r = call float @llvm.fabs.f32(float %a)
  ret float %r
}

define float @tgt_ret(float %a) {
  %r = call float @llvm.fabs.f32(float returned %a)
  ret float %r
}
