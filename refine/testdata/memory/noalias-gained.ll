; EXPECT: unknown
; REASON: an approximation of attribute noalias on parameter 1 of the function
; WHY: Nothing shows that the callers keep the new promise.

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
