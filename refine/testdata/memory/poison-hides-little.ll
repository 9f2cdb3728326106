; EXPECT: invalid
; KIND: memory
; WHY: A byte of poison does not excuse the other bytes.

define void @src(ptr %p) {
  store float 1.0, ptr %p
  store i8 poison, ptr %p
  ret void
}

define void @tgt(ptr %p) {
  store float 2.0, ptr %p
  ret void
}
