; EXPECT: valid
; WHY: The first store is overwritten.

define void @src(ptr %p, ptr %q, float %x) {
  store float %x, ptr %p
  store float 2.0, ptr %q
  store float 1.0, ptr %p
  ret void
}

define void @tgt(ptr %p, ptr %q, float %x) {
  store float 2.0, ptr %q
  store float 1.0, ptr %p
  ret void
}
