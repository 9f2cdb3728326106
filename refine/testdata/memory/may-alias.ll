; EXPECT: invalid
; KIND: value
; WHY: The two arguments may be one pointer.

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
