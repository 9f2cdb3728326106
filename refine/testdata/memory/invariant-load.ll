; EXPECT: valid
; WHY: No store can reach what never changes.

!0 = !{}

define float @src(ptr %p, ptr %q, float %x) {
  store float %x, ptr %q
  %v = load float, ptr %p, !invariant.load !0
  ret float %v
}

define float @tgt(ptr %p, ptr %q, float %x) {
  %v = load float, ptr %p, !invariant.load !0
  store float %x, ptr %q
  ret float %v
}
