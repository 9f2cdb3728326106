; EXPECT: invalid
; KIND: poison
; WHY: The callee may read the first store.

declare void @use(float)

define void @src(ptr %p) {
  store float 1.0, ptr %p
  call void @use(float 0.0)
  store float 2.0, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  call void @use(float 0.0)
  store float 2.0, ptr %p
  ret void
}
