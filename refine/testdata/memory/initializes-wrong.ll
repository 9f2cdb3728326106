; EXPECT: invalid
; KIND: poison
; WHY: The second is read.

define float @src(ptr %p, ptr %q) {
  store float 1.0, ptr %p
  %g = getelementptr float, ptr %p, i64 1
  %v = load float, ptr %g
  ret float %v
}

define float @tgt(ptr initializes((0, 8)) %p, ptr %q) {
  store float 1.0, ptr %p
  %g = getelementptr float, ptr %p, i64 1
  %v = load float, ptr %g
  ret float %v
}
