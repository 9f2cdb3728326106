; EXPECT: invalid
; KIND: poison
; WHY: The cell may hold poison, which the store would have replaced.

define void @src(ptr %cell) {
  store float undef, ptr %cell
  ret void
}

define void @tgt(ptr %cell) {
  ret void
}
