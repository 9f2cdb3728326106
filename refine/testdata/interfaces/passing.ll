; EXPECT: unsupported
; REASON: the signature changes in its attribute

define i32 @src_byval_align(ptr byval(i32) align 64 %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @tgt_byval_align(ptr byval(i32) align 4 %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

define float @src_alignstack_p(float %p) {
  ret float %p
}

define float @tgt_alignstack_p(float alignstack(16) %p) {
  ret float %p
}

define double @src_param_strattr(double %x) {
  ret double %x
}

define double @tgt_param_strattr(double "foo" %x) {
  ret double %x
}

