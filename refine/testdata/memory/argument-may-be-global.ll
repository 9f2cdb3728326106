; EXPECT: invalid
; KIND: poison
; WHY: An argument may point to a global.

@a = global float 1.0

define float @src(ptr %p) {
  store float 0.0, ptr %p
  %v = load float, ptr @a
  ret float %v
}

define float @tgt(ptr %p) {
  %v = load float, ptr @a
  store float 0.0, ptr %p
  ret float %v
}
