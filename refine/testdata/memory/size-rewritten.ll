; EXPECT: valid
; WHY: The size of an object is computed in another way.

define ptr @src_malloc_resized(i64 %n) {
  %m = mul i64 %n, 4
  %p = call ptr @malloc(i64 %m)
  ret ptr %p
}

define ptr @tgt_malloc_resized(i64 %n) {
  %m = shl i64 %n, 2
  %p = call ptr @malloc(i64 %m)
  ret ptr %p
}

define void @src_vla_resized2(i64 %n) {
  %m = mul i64 %n, 4
  %p = alloca i8, i64 %m
  call void @up(ptr %p)
  ret void
}

define void @tgt_vla_resized2(i64 %n) {
  %m = shl i64 %n, 2
  %p = alloca i8, i64 %m
  call void @up(ptr %p)
  ret void
}

declare void @up(ptr)
declare ptr @malloc(i64)
