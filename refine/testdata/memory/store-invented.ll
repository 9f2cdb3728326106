; EXPECT: invalid
; KIND: ub
; WHY: The object may be read-only.

define void @src(ptr %p) {
  %v = load float, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  %v = load float, ptr %p
  store float %v, ptr %p
  ret void
}
