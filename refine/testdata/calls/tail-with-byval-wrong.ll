; EXPECT: invalid
; KIND: attributes
; WHY: The tail callee itself reads its caller's local.

define void @src_tail_byval_inner() {
  %a = alloca i32
  store i32 0, ptr %a
  call void @c(ptr %a)
  ret void
}

define void @tgt_tail_byval_inner() {
  %a = alloca i32
  store i32 0, ptr %a
  tail call void @c(ptr %a)
  ret void
}

define void @src_tail_own_byval(ptr byval(i32) %a) {
  call void @up(ptr %a)
  ret void
}

define void @tgt_tail_own_byval(ptr byval(i32) %a) {
  tail call void @up(ptr %a)
  ret void
}

define void @c(ptr %p) {
  call void @up(ptr byval(i32) %p)
  ret void
}
declare void @up(ptr)
