; EXPECT: invalid
; KIND: memory
; WHY: They are not -0.

define void @src(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 0, i64 8, i1 false)
  ret void
}

define void @tgt(ptr %p) {
  store double -0.0, ptr %p
  ret void
}
