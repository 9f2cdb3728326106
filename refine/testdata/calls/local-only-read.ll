; EXPECT: valid
; WHY: The callee only reads the local.

declare void @take(ptr readonly captures(none))

define float @src(float %x, float %y) {
  %p = alloca float
  store float %x, ptr %p
  call void @take(ptr %p)
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(float %x, float %y) {
  %p = alloca float
  store float %x, ptr %p
  call void @take(ptr %p)
  ret float %x
}
