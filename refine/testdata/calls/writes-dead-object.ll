; EXPECT: invalid
; KIND: memory
; WHY: The callee may write an object whose life only the target has ended.

define void @src_dead_written() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @wo(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}

define void @tgt_dead_written() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @wo(ptr %a)
  ret void
}

define void @src_unborn_written() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @wo(ptr %a)
  ret void
}

define void @tgt_unborn_written() {
  %a = alloca i32
  call void @wo(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %a)
  ret void
}

define void @src_freed_written() {
  %a = call nonnull noundef ptr @malloc(i64 4)
  call void @wo(ptr %a) nounwind
  call void @free(ptr %a)
  ret void
}

define void @tgt_freed_written() {
  %a = call nonnull noundef ptr @malloc(i64 4)
  call void @free(ptr %a)
  call void @wo(ptr %a) nounwind
  ret void
}

define void @src_dead_escaped() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @up(ptr %a)
  call void @wany()
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}

define void @tgt_dead_escaped() {
  %a = alloca i32
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @up(ptr %a)
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @wany()
  ret void
}

declare void @up(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @wo(ptr) memory(argmem: write)
declare void @wany() memory(write)
