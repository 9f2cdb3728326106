; EXPECT: unknown
; REASON: invariant
; WHY: The fill cannot hit an invariant place.

define i32 @src_inv_memset(ptr %p, ptr %q, i64 %n) {
  %v = load i32, ptr %p, !invariant.load !0
  call void @llvm.memset.p0.i64(ptr %q, i8 0, i64 %n, i1 false)
  %w = load i32, ptr %p, !invariant.load !0
  ret i32 %w
}

define i32 @tgt_inv_memset(ptr %p, ptr %q, i64 %n) {
  %v = load i32, ptr %p, !invariant.load !0
  call void @llvm.memset.p0.i64(ptr %q, i8 0, i64 %n, i1 false)
  %w = load i32, ptr %p, !invariant.load !0
  ret i32 %v
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
!0 = !{}
