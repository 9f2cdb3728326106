; EXPECT: unknown
; REASON: an alignment below its size
; WHY: An access that is aligned below its size may be split, or need a lock.

define void @src_update(ptr %p) {
  %i = atomicrmw add ptr %p, i32 1 monotonic, align 4
  ret void
}

define void @tgt_update(ptr %p) {
  %i = atomicrmw add ptr %p, i32 1 monotonic, align 1
  ret void
}

define void @src_atomic_store(ptr %p) {
  store atomic i32 0, ptr %p seq_cst, align 4
  ret void
}

define void @tgt_atomic_store(ptr %p) {
  store atomic i32 0, ptr %p seq_cst, align 1
  ret void
}

define void @src_volatile_store(ptr %p) {
  store volatile i64 0, ptr %p, align 8
  ret void
}

define void @tgt_volatile_store(ptr %p) {
  store volatile i64 0, ptr %p, align 1
  ret void
}
