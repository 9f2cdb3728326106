; EXPECT: unsupported
; REASON: a call that is inline only in the source | a call that is musttail only in the source | a call that is notail only in the source
; WHY: A call loses a guarantee about the code that is made for it.

define void @src_mco_inline(ptr %p, ptr %q) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %p, ptr %q, i64 64, i1 false)
  ret void
}

define void @tgt_mco_inline(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 64, i1 false)
  ret void
}

define i32 @src_attr_musttail() {
  %v = musttail call i32 @gi()
  ret i32 %v
}

define i32 @tgt_attr_musttail() {
  %v = call i32 @gi()
  ret i32 %v
}

define i32 @src_attr_notail() {
  %v = notail call i32 @gi()
  ret i32 %v
}

define i32 @tgt_attr_notail() {
  %v = tail call i32 @gi()
  ret i32 %v
}

declare void @llvm.memcpy.inline.p0.p0.i64(ptr, ptr, i64, i1)
declare i32 @gi()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
