; EXPECT: invalid
; KIND: ub
; WHY: The memory may change.

!0 = !{}

define float @src(ptr %p, ptr %q, float %x) {
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(ptr %p, ptr %q, float %x) {
  %v = load float, ptr %p, !invariant.load !0
  ret float %v
}
