; EXPECT: valid
; WHY: If the callee unwinds, nobody can find the new object.

define ptr @src_dse_throw_malloc() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  call void @u()
  store i32 2, ptr %p
  ret ptr %p
}

define ptr @tgt_dse_throw_malloc() {
  %p = call ptr @malloc(i64 4)
  call void @u()
  store i32 2, ptr %p
  ret ptr %p
}

declare void @u()
declare ptr @malloc(i64)
