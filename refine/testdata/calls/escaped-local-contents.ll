; EXPECT: invalid
; KIND: memory
; WHY: The callee reads the local.

declare void @take(ptr)

define float @src(float %x, float %y) {
  %p = alloca float
  store float %x, ptr %p
  call void @take(ptr %p)
  ret float %x
}

define float @tgt(float %x, float %y) {
  %p = alloca float
  store float %y, ptr %p
  call void @take(ptr %p)
  ret float %x
}
