; EXPECT: invalid
; KIND: attributes
; WHY: The call gains a promise that its intrinsic or library function may break.

define void @src_trap_willreturn() {
  call void @llvm.trap()
  unreachable
}

define void @tgt_trap_willreturn() {
  call void @llvm.trap() willreturn
  unreachable
}

define float @src_libm_returned(float %a, float %b, float %c) {
  %r = call float @sinf(float %a)
  ret float %r
}

define float @tgt_libm_returned(float %a, float %b, float %c) {
  %r = call float @sinf(float returned %a)
  ret float %r
}

declare void @llvm.trap()
declare float @sinf(float)
