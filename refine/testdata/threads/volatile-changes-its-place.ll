; EXPECT: unknown
; REASON: volatile
; WHY: A volatile access may leave anything at its address, which need not lie in a live object.

define i32 @src_forwarded(ptr %p) {
  store i32 1, ptr %p
  %v = load volatile i32, ptr %p
  %b = load i32, ptr %p
  ret i32 %b
}

define i32 @tgt_forwarded(ptr %p) {
  store i32 1, ptr %p
  %v = load volatile i32, ptr %p
  ret i32 1
}

define i32 @src_store_dropped(ptr %p) {
  store volatile i32 1, ptr %p
  store i32 1, ptr %p
  ret i32 0
}

define i32 @tgt_store_dropped(ptr %p) {
  store volatile i32 1, ptr %p
  ret i32 0
}

define i32 @src_freed() {
  %o = call ptr @malloc(i64 4)
  call void @free(ptr %o)
  %v = load volatile i32, ptr %o
  ret i32 %v
}

define i32 @tgt_freed() {
  %o = call ptr @malloc(i64 4)
  call void @free(ptr %o)
  unreachable
}

declare ptr @malloc(i64)
declare void @free(ptr)
