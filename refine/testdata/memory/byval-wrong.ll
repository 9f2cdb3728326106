; EXPECT: invalid
; KIND: value
; WHY: The copy is read first.

define float @src(ptr byval(float) %p, ptr %q) {
  %v = load float, ptr %p
  store float 0.0, ptr %p
  ret float %v
}

define float @tgt(ptr byval(float) %p, ptr %q) {
  ret float 0.0
}
