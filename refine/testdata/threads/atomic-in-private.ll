; EXPECT: unknown
; REASON: an atomic access to an object that does not escape
; WHY: No other thread can reach the object.

define i32 @src_field(i32 %n) {
  %both = alloca [2 x i32]
  %field = getelementptr i8, ptr %both, i64 4
  store atomic i32 %n, ptr %field monotonic, align 4
  %r = load i32, ptr %field
  ret i32 %r
}

define i32 @tgt_field(i32 %n) {
  %field = alloca i32
  store atomic i32 %n, ptr %field monotonic, align 4
  %r = load i32, ptr %field
  ret i32 %r
}

define void @src_heap() {
  %p = call ptr @malloc(i64 4)
  store atomic i32 1, ptr %p monotonic, align 4
  call void @free(ptr %p)
  ret void
}

define void @tgt_heap() {
  %p = call ptr @malloc(i64 4)
  store atomic i32 2, ptr %p monotonic, align 4
  call void @free(ptr %p)
  ret void
}

declare ptr @malloc(i64)
declare void @free(ptr)
