; EXPECT: invalid
; KIND: poison
; WHY: The store is lost.

define float @src(ptr %p, float %x) {
  %slot = alloca ptr
  store ptr %p, ptr %slot
  %q = load ptr, ptr %slot
  store float %x, ptr %q
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(ptr %p, float %x) {
  ret float %x
}
