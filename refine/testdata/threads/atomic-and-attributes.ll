; EXPECT: unknown
; REASON: noalias | by an ordering
; WHY: Others may write the place during the call.

define void @src_noalias(ptr %p) {
  %r = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

define void @tgt_noalias(ptr noalias %p) {
  %r = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

define i32 @src_noalias_unordered(ptr %p) {
  %r = load atomic i32, ptr %p unordered, align 4
  ret i32 %r
}

define i32 @tgt_noalias_unordered(ptr noalias %p) {
  %r = load atomic i32, ptr %p unordered, align 4
  ret i32 %r
}

define i32 @src_noalias_volatile(ptr %p) {
  %r = load volatile i32, ptr %p
  ret i32 %r
}

define i32 @tgt_noalias_volatile(ptr noalias %p) {
  %r = load volatile i32, ptr %p
  ret i32 %r
}

define i32 @src_reads_only(ptr %p) {
  %r = load atomic i32, ptr %p monotonic, align 4
  ret i32 %r
}

define i32 @tgt_reads_only(ptr %p) memory(read) {
  %r = load atomic i32, ptr %p monotonic, align 4
  ret i32 %r
}
