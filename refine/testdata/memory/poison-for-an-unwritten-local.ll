; EXPECT: invalid
; KIND: poison
; WHY: The callee reads undef in the source, and poison in the target.
declare void @use(ptr)
define void @src() {
  %a = alloca float
  call void @use(ptr %a)
  ret void
}
define void @tgt() {
  %a = alloca float
  store float poison, ptr %a
  call void @use(ptr %a)
  ret void
}
