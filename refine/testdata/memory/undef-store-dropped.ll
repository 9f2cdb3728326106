; EXPECT: invalid
; KIND: poison
; WHY: The place may hold poison.

define void @src_e_stundef(ptr %p) {
  store i32 undef, ptr %p
  ret void
}

define void @tgt_e_stundef(ptr %p) {
  ret void
}
