; EXPECT: invalid
; KIND: ub
; WHY: The callee may free the object.

declare void @use(float)

define float @src(ptr %p) {
  %v = load float, ptr %p
  call void @use(float 0.0)
  ret float 0.0
}

define float @tgt(ptr %p) {
  call void @use(float 0.0)
  %v = load float, ptr %p
  ret float 0.0
}
