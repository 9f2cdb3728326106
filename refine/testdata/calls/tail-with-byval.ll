; EXPECT: valid
; WHY: A tail call may pass a copy of its caller's local.

define void @src_tail_byval() {
  %a = alloca i32
  store i32 0, ptr %a
  call void @up(ptr byval(i32) %a)
  ret void
}

define void @tgt_tail_byval() {
  %a = alloca i32
  store i32 0, ptr %a
  tail call void @up(ptr byval(i32) %a)
  ret void
}

define i32 @src_tail_byval_defined() {
  %a = alloca i32
  store i32 0, ptr %a
  %v = call i32 @c(ptr byval(i32) %a)
  ret i32 %v
}

define i32 @tgt_tail_byval_defined() {
  %a = alloca i32
  store i32 0, ptr %a
  %v = tail call i32 @c(ptr byval(i32) %a)
  ret i32 %v
}

define void @src_tail_byval_forwarded(ptr byval(i32) %a) {
  call void @up(ptr byval(i32) %a)
  ret void
}

define void @tgt_tail_byval_forwarded(ptr byval(i32) %a) {
  tail call void @up(ptr byval(i32) %a)
  ret void
}

define i32 @c(ptr byval(i32) %p) {
  %v = load i32, ptr %p
  ret i32 %v
}
declare void @up(ptr)
