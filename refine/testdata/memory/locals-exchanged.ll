; EXPECT: invalid
; KIND: memory
; WHY: The callee finds other contents.

define void @src_b_swapw() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  call void @upp(ptr %a, ptr %b)
  ret void
}

define void @tgt_b_swapw() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  call void @upp(ptr %b, ptr %a)
  ret void
}

define void @src_b_swapw2() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  call void @up(ptr %a)
  call void @up(ptr %b)
  ret void
}

define void @tgt_b_swapw2() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  store i32 2, ptr %b
  call void @up(ptr %b)
  call void @up(ptr %a)
  ret void
}

declare void @upp(ptr, ptr)
declare void @up(ptr)
