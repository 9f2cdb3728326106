; EXPECT: unknown
; REASON: the size of %p | which of the source's locals stands for %p
; WHY: The target's object is smaller.

define ptr @src_malloc_smaller(i64 %n) {
  %m = lshr i64 %n, 1
  %p = call ptr @malloc(i64 %m)
  ret ptr %p
}

define ptr @tgt_malloc_smaller(i64 %n) {
  %m = lshr i64 %n, 2
  %p = call ptr @malloc(i64 %m)
  ret ptr %p
}

define void @src_vla_smaller(i64 %n) {
  %p = alloca i32, i64 %n, align 4
  call void @up(ptr %p)
  ret void
}

define void @tgt_vla_smaller(i64 %n) {
  %p = alloca i16, i64 %n, align 4
  call void @up(ptr %p)
  ret void
}

declare void @up(ptr)
declare ptr @malloc(i64)
