; EXPECT: invalid
; KIND: memory
; WHY: If the callee unwinds, the caller finds the new object in a global.

define ptr @src_dse_throw_malloc_known() {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr @G
  store i32 1, ptr %p
  call void @u() memory(inaccessiblemem: write)
  store i32 2, ptr %p
  ret ptr %p
}

define ptr @tgt_dse_throw_malloc_known() {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr @G
  store i32 3, ptr %p
  call void @u() memory(inaccessiblemem: write)
  store i32 2, ptr %p
  ret ptr %p
}

declare void @u()
declare ptr @malloc(i64)
@G = global ptr null
