; EXPECT: valid
; WHY: A copy of what was never written may leave the destination as it was.

define void @src_copy_deleted(ptr %p) {
  %a = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 4, i1 false)
  ret void
}

define void @tgt_copy_deleted(ptr %p) {
  ret void
}

define void @src_copy_padding(ptr %p, i32 %x) {
  %a = alloca [2 x i32]
  store i32 %x, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 8, i1 false)
  ret void
}

define void @tgt_copy_padding(ptr %p, i32 %x) {
  store i32 %x, ptr %p, align 1
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
