; EXPECT: valid
; WHY: The callee does not know the local.

declare void @use(float)

define float @src(float %x, float %y) {
  %p = alloca float
  store float %x, ptr %p
  call void @use(float %y)
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(float %x, float %y) {
  call void @use(float %y)
  ret float %x
}
