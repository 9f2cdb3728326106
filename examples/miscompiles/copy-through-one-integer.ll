; EXPECT: invalid
; KIND: poison
; WHY: The bytes pass through one integer, so poison in one reaches the others.

define void @src(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %1 = load i64, ptr %q, align 1
  store i64 %1, ptr %p, align 1
  ret void
}
