; EXPECT: invalid
; KIND: value
; WHY: The callee may write through another pointer.

declare void @use(float)

define float @src(ptr %p) {
  store float 1.0, ptr %p
  call void @use(float 0.0)
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(ptr %p) {
  store float 1.0, ptr %p
  call void @use(float 0.0)
  ret float 1.0
}
