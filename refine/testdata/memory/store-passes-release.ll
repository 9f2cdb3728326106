; EXPECT: conditional
; WHY: Another thread could see the flag before the value.

define void @src(ptr %flag, ptr noalias %p, float %x) {
  store float %x, ptr %p
  store atomic i32 1, ptr %flag release, align 4
  ret void
}

define void @tgt(ptr %flag, ptr noalias %p, float %x) {
  store atomic i32 1, ptr %flag release, align 4
  store float %x, ptr %p
  ret void
}
