; EXPECT: invalid
; KIND: memory
; WHY: Half is not copied.

define void @src(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
  ret void
}

define void @tgt(ptr %p, ptr %q, i64 %n) {
  %h = lshr i64 %n, 1
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 %h, i1 false)
  ret void
}
