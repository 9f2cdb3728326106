; EXPECT: conditional
; WHY: The source copies undef, and the target writes poison.

define void @src_copy_unwritten(ptr %p) {
  %a = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 4, i1 false)
  ret void
}

define void @tgt_copy_unwritten(ptr %p) {
  store i32 poison, ptr %p, align 1
  ret void
}

define void @src_copy_unwritten2(ptr %p) {
  %a = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 4, i1 false)
  ret void
}

define void @tgt_copy_unwritten2(ptr %p) {
  %a = alloca i32
  store i32 poison, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 4, i1 false)
  ret void
}

define void @src_mco_forward_undef_tail(ptr noalias %p, ptr dereferenceable(8) %q) {
  %a = alloca [8 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %q, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 8, i1 false)
  ret void
}

define void @tgt_mco_forward_undef_tail(ptr noalias %p, ptr dereferenceable(8) %q) {
  %a = alloca [8 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %q, i64 4, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
