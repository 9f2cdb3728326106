; EXPECT: unknown
; REASON: reads memory by an ordering | writes memory by an ordering | whether an ordering within one thread synchronizes
; WHY: To LLVM an ordering reads and writes memory, and one within a thread may be nosync.

define void @src_fence_memnone() {
  fence seq_cst
  ret void
}

define void @tgt_fence_memnone() memory(none) {
  fence seq_cst
  ret void
}

define void @src_fence_memread() {
  fence release
  ret void
}

define void @tgt_fence_memread() memory(read) {
  fence release
  ret void
}

define void @src_fence_call_memnone() {
  call void @fen()
  ret void
}

define void @tgt_fence_call_memnone() {
  call void @fen() memory(none)
  ret void
}

define i32 @src_acquire_memread(ptr %p) {
  %v = load atomic i32, ptr %p acquire, align 4
  ret i32 %v
}

define i32 @tgt_acquire_memread(ptr %p) memory(argmem: read) {
  %v = load atomic i32, ptr %p acquire, align 4
  ret i32 %v
}

define void @src_fence_single_nosync() {
  fence syncscope("singlethread") seq_cst
  ret void
}

define void @tgt_fence_single_nosync() nosync {
  fence syncscope("singlethread") seq_cst
  ret void
}

define void @fen() {
  fence seq_cst
  ret void
}
