; EXPECT: unknown
; REASON: which of the source's locals stands for %a
; WHY: The name of a local does not tell which call it comes from, so this is no counterexample.

define void @src_local_name_reused_late() {
  call void @c()
  call void @c()
  ret void
}

define void @tgt_local_name_reused_late() {
  %a = alloca i32
  %a.i = alloca i32
  store i32 1, ptr %a.i
  call void @up(ptr %a.i)
  store i32 1, ptr %a
  call void @up(ptr %a)
  ret void
}

define void @c() {
  %a = alloca i32
  store i32 1, ptr %a
  call void @up(ptr %a)
  ret void
}
declare void @up(ptr)
