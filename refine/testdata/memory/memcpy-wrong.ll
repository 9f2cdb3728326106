; EXPECT: invalid
; KIND: poison
; WHY: Half is not copied.

define void @src(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %p, ptr align 4 %q, i64 8, i1 false)
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %v = load float, ptr %q
  store float %v, ptr %p
  ret void
}
