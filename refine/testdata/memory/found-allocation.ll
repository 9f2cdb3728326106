; EXPECT: invalid
; KIND: undef
; WHY: The caller finds the object through the result, or through a global.

define ptr @src_dse_ret_malloc() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  ret ptr %p
}

define ptr @tgt_dse_ret_malloc() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}

define void @src_dse_stored_malloc() {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr @G
  store i32 1, ptr %p
  ret void
}

define void @tgt_dse_stored_malloc() {
  %p = call ptr @malloc(i64 4)
  store ptr %p, ptr @G
  ret void
}

define ptr @src_dse_nested_malloc() {
  %p = call ptr @malloc(i64 8)
  %q = call ptr @malloc(i64 4)
  store ptr %q, ptr %p
  store i32 1, ptr %q
  ret ptr %p
}

define ptr @tgt_dse_nested_malloc() {
  %p = call ptr @malloc(i64 8)
  %q = call ptr @malloc(i64 4)
  store ptr %q, ptr %p
  ret ptr %p
}

declare ptr @malloc(i64)
@G = global ptr null
