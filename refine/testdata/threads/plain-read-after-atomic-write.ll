; EXPECT: unknown
; REASON: another thread
; WHY: Another thread may have written the place since.

define i32 @src_store(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p monotonic, align 4
  ret i32 %n
}

define i32 @tgt_store(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p monotonic, align 4
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @src_update(ptr %p) {
  %o = atomicrmw add ptr %p, i32 1 seq_cst
  %r = add i32 %o, 1
  ret i32 %r
}

define i32 @tgt_update(ptr %p) {
  %o = atomicrmw add ptr %p, i32 1 seq_cst
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @src_exchange(i32 %n, i32 %m, ptr %p) {
  %o = cmpxchg ptr %p, i32 %n, i32 %m monotonic monotonic
  %s = extractvalue {i32,i1} %o, 1
  %e = extractvalue {i32,i1} %o, 0
  %r = select i1 %s, i32 %m, i32 %e
  ret i32 %r
}

define i32 @tgt_exchange(i32 %n, i32 %m, ptr %p) {
  %o = cmpxchg ptr %p, i32 %n, i32 %m monotonic monotonic
  %s = extractvalue {i32,i1} %o, 1
  %e = extractvalue {i32,i1} %o, 0
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @src_unordered(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p monotonic, align 4
  ret i32 %n
}

define i32 @tgt_unordered(i32 %n, ptr %p) {
  store atomic i32 %n, ptr %p monotonic, align 4
  %r = load atomic i32, ptr %p unordered, align 4
  ret i32 %r
}

define void @src_copy(i32 %n, ptr %p, ptr %q) {
  store atomic i32 %n, ptr %p monotonic, align 4
  store i32 %n, ptr %q
  ret void
}

define void @tgt_copy(i32 %n, ptr %p, ptr %q) {
  store atomic i32 %n, ptr %p monotonic, align 4
  call void @llvm.memmove.p0.p0.i64(ptr %q, ptr %p, i64 4, i1 false)
  ret void
}

define void @src_noundef(ptr dereferenceable(4) align 4 %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define void @tgt_noundef(ptr dereferenceable(4) align 4 %p) {
  store atomic i32 1, ptr %p monotonic, align 4
  %s = load i32, ptr %p, !noundef !0
  ret void
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
!0 = !{}
