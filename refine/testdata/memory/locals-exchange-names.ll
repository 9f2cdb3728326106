; EXPECT: valid
; WHY: The names of locals mean nothing.

define void @src_b_swap() {
  %a = alloca i32
  %b = alloca i32
  call void @upp(ptr %a, ptr %b)
  ret void
}

define void @tgt_b_swap() {
  %a = alloca i32
  %b = alloca i32
  call void @upp(ptr %b, ptr %a)
  ret void
}

define void @src_b_swap2() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %a
  call void @up(ptr %a)
  call void @up(ptr %b)
  ret void
}

define void @tgt_b_swap2() {
  %a = alloca i32
  %b = alloca i32
  store i32 1, ptr %b
  call void @up(ptr %b)
  call void @up(ptr %a)
  ret void
}

define void @src_b_swap5() {
  %a = call ptr @malloc(i64 4)
  %b = call ptr @malloc(i64 4)
  call void @upp(ptr %a, ptr %b)
  ret void
}

define void @tgt_b_swap5() {
  %a = call ptr @malloc(i64 4)
  %b = call ptr @malloc(i64 4)
  call void @upp(ptr %b, ptr %a)
  ret void
}

declare void @upp(ptr, ptr)
declare void @up(ptr)
declare ptr @malloc(i64)
