; EXPECT: invalid
; KIND: attributes
; WHY: A caller may pass one pointer twice.

define float @src(ptr %p, ptr %q, float %x) {
  store float %x, ptr %p
  store float 1.0, ptr %q
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(ptr noalias %p, ptr %q, float %x) {
  store float %x, ptr %p
  store float 1.0, ptr %q
  %v = load float, ptr %p
  ret float %v
}
