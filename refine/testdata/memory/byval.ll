; EXPECT: valid
; WHY: The caller does not see the copy.

define float @src(ptr byval(float) %p, ptr %q) {
  %v = load float, ptr %p
  store float 0.0, ptr %p
  ret float %v
}

define float @tgt(ptr byval(float) %p, ptr %q) {
  %v = load float, ptr %p
  ret float %v
}
