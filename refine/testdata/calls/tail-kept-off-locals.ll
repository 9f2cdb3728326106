; EXPECT: valid
; WHY: The callee never learns of the local.
declare void @use(float)

define void @src(float %x) {
  %a = alloca float
  store float %x, ptr %a
  %v = load float, ptr %a
  call void @use(float %v)
  ret void
}

define void @tgt(float %x) {
  %a = alloca float
  store float %x, ptr %a
  %v = load float, ptr %a
  tail call void @use(float %v)
  ret void
}
