; EXPECT: unknown
; REASON: which objects a call may free
; WHY: The callee cannot reach the object, so a mismatch that needs it freed is no counterexample.

define i32 @src_sink_over_local_call(ptr %p) {
  %a = alloca i32
  %v = load i32, ptr %p
  call void @rwn(ptr %a) nounwind willreturn
  call void @rwn(ptr %a) nounwind
  ret i32 %v
}

define i32 @tgt_sink_over_local_call(ptr %p) {
  %a = alloca i32
  call void @rwn(ptr %a) nounwind willreturn
  call void @rwn(ptr %a) nounwind
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @src_sink_noalias(ptr noalias %p) {
  %v = load i32, ptr %p
  call void @u()
  ret i32 %v
}

define i32 @tgt_sink_noalias(ptr noalias %p) {
  call void @u()
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @src_sink_heap() {
  %p = call nonnull noundef ptr @calloc(i64 1, i64 4)
  %x = call i32 @rd(ptr captures(none) %p)
  %v = load i32, ptr %p
  call void @u()
  ret i32 %v
}

define i32 @tgt_sink_heap() {
  %p = call nonnull noundef ptr @calloc(i64 1, i64 4)
  %x = call i32 @rd(ptr captures(none) %p)
  call void @u()
  %v = load i32, ptr %p
  ret i32 %v
}

declare void @u()
declare i32 @rd(ptr) memory(argmem: read) nounwind willreturn
declare ptr @calloc(i64, i64)
declare void @rwn(ptr captures(none)) memory(argmem: readwrite)
