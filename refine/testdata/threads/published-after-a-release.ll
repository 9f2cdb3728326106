; EXPECT: unknown
; REASON: another thread
; WHY: A release covers the stores to an object that is published only by it, or after it.

define i32 @src_store_after_fence(i32 %n) {
  %o = alloca i32
  store i32 %n, ptr %o
  fence release
  store atomic ptr %o, ptr @G monotonic, align 8
  call void @u()
  ret i32 0
}

define i32 @tgt_store_after_fence(i32 %n) {
  %o = alloca i32
  fence release
  store i32 %n, ptr %o
  store atomic ptr %o, ptr @G monotonic, align 8
  call void @u()
  ret i32 0
}

define i32 @src_other_value() {
  %o = alloca i32
  store i32 1, ptr %o
  store atomic ptr %o, ptr @G release, align 8
  ret i32 0
}

define i32 @tgt_other_value() {
  %o = alloca i32
  store i32 3, ptr %o
  store atomic ptr %o, ptr @G release, align 8
  ret i32 0
}

define i32 @src_fence_in_a_call() {
  %o = alloca i32
  store i32 1, ptr %o
  call void @u()
  store atomic ptr %o, ptr @G monotonic, align 8
  call void @u()
  ret i32 0
}

define i32 @tgt_fence_in_a_call() {
  %o = alloca i32
  call void @u()
  store i32 1, ptr %o
  store atomic ptr %o, ptr @G monotonic, align 8
  call void @u()
  ret i32 0
}

define i32 @src_zeros_after_fence() {
  %o = call ptr @calloc(i64 4, i64 1)
  fence release
  store atomic ptr %o, ptr @G monotonic, align 8
  ret i32 0
}

define i32 @tgt_zeros_after_fence() {
  fence release
  %o = call ptr @calloc(i64 4, i64 1)
  store atomic ptr %o, ptr @G monotonic, align 8
  ret i32 0
}

declare void @u()
@G = global ptr null
declare ptr @calloc(i64, i64)
