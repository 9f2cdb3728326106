; EXPECT: unknown
; REASON: which of the source's locals
; WHY: The names are exchanged, and no call shows which local is which.

define void @src_b_swap3(i1 %c) {
  %a = alloca i32
  %b = alloca i32
  %s = select i1 %c, ptr %a, ptr %b
  call void @up(ptr %s)
  ret void
}

define void @tgt_b_swap3(i1 %c) {
  %a = alloca i32
  %b = alloca i32
  %s = select i1 %c, ptr %b, ptr %a
  call void @up(ptr %s)
  ret void
}

define void @src_b_swap4(ptr %p) {
  %a = alloca i32
  %b = alloca i32
  store ptr %a, ptr @G
  store ptr %b, ptr %p
  call void @u()
  ret void
}

define void @tgt_b_swap4(ptr %p) {
  %a = alloca i32
  %b = alloca i32
  store ptr %b, ptr @G
  store ptr %a, ptr %p
  call void @u()
  ret void
}

declare void @up(ptr)
declare void @u()
@G = global ptr null
