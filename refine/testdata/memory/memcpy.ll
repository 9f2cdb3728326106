; EXPECT: valid
; FLAGS: --disable-poison-input
; WHY: With no poison in single bytes, the lanes keep all that the copy does.

define void @src(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 4 %q, i64 8, i1 false)
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %v = load <2 x float>, ptr %q, align 4
  store <2 x float> %v, ptr %p, align 4
  ret void
}
