; EXPECT: invalid
; KIND: attributes
; WHY: The second is written.

define void @src(ptr %p, ptr %q) {
  %v = load float, ptr %p
  store float %v, ptr %q
  ret void
}

define void @tgt(ptr %p, ptr readonly %q) {
  %v = load float, ptr %p
  store float %v, ptr %q
  ret void
}
