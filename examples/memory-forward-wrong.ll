; EXPECT: invalid
; KIND: value
; WHY: The pointers may be equal, and then the load reads the second store.

define float @src(ptr %p, ptr %q, float %x) {
  store float %x, ptr %p
  store float 1.0, ptr %q
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(ptr %p, ptr %q, float %x) {
  store float %x, ptr %p
  store float 1.0, ptr %q
  ret float %x
}
