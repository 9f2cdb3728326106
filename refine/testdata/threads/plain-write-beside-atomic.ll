; EXPECT: unknown
; REASON: leaves alone
; WHY: It may race with the atomic accesses of another thread.

define void @src_again(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p monotonic, align 4
  ret void
}

define void @tgt_again(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p monotonic, align 4
  store i32 %n, ptr %p
  ret void
}

define void @src_before(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p monotonic, align 4
  ret void
}

define void @tgt_before(i32 %n, ptr %p) {
  store i32 0, ptr %p
  store atomic i32 %n, ptr %p monotonic, align 4
  ret void
}

define void @src_widened(ptr %p) {
  store atomic i32 0, ptr %p monotonic, align 4
  %g = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %g
  ret void
}

define void @tgt_widened(ptr %p) {
  store atomic i32 0, ptr %p monotonic, align 4
  %g = getelementptr i8, ptr %p, i64 4
  store i64 0, ptr %p, align 4
  ret void
}

define void @src_fill(ptr %p) {
  store atomic i32 0, ptr %p monotonic, align 4
  %g = getelementptr i8, ptr %p, i64 4
  call void @llvm.memset.p0.i64(ptr %g, i8 0, i64 12, i1 false)
  ret void
}

define void @tgt_fill(ptr %p) {
  store atomic i32 0, ptr %p monotonic, align 4
  %g = getelementptr i8, ptr %p, i64 4
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 false)
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
