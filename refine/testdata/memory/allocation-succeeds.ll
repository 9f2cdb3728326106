; EXPECT: invalid
; KIND: value | memory | undef | ub
; WHY: The rewrite is wrong where no allocation fails.

define i32 @src_malloc_unchecked() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  %v = load i32, ptr %p
  call void @free(ptr %p)
  ret i32 %v
}

define i32 @tgt_malloc_unchecked() {
  ret i32 2
}

define ptr @src_malloc_unchecked_ret() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  ret ptr %p
}

define ptr @tgt_malloc_unchecked_ret() {
  %p = call ptr @malloc(i64 4)
  store i32 2, ptr %p
  ret ptr %p
}

define i32 @src_calloc_to_malloc() {
  %p = call ptr @calloc(i64 1, i64 4)
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt_calloc_to_malloc() {
  %p = call ptr @malloc(i64 4)
  %v = load i32, ptr %p
  ret i32 %v
}

define ptr @src_malloc_null() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}

define ptr @tgt_malloc_null() {
  ret ptr null
}

define void @src_freed_dereferenceable() {
  %p = call ptr @malloc(i64 8)
  call void @free(ptr %p)
  %r = call ptr @id(ptr %p)
  ret void
}

define void @tgt_freed_dereferenceable() {
  %p = call ptr @malloc(i64 8)
  call void @free(ptr %p)
  %r = call ptr @id(ptr dereferenceable_or_null(8) %p)
  ret void
}

define ptr @id(ptr %p) {
  ret ptr %p
}

declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
