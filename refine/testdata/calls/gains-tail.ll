; EXPECT: invalid
; KIND: attributes
; WHY: A tail call must not access an alloca of its caller.
declare void @use(ptr)

define void @src(float %x) {
  %a = alloca float
  store float %x, ptr %a
  call void @use(ptr %a)
  ret void
}

define void @tgt(float %x) {
  %a = alloca float
  store float %x, ptr %a
  tail call void @use(ptr %a)
  ret void
}
