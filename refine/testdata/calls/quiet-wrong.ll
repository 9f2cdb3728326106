; EXPECT: invalid
; KIND: memory | value | poison | ub | call | attributes | undef
; WHY: What the callee writes, or that it may not return, shows the difference.

define void @src_live(ptr %p, ptr %q) {
  call void @init(ptr %p)
  ret void
}

define void @tgt_live(ptr %p, ptr %q) {
  ret void
}

define void @src_added(ptr %p, ptr %q) {
  ret void
}

define void @tgt_added(ptr %p, ptr %q) {
  call void @init(ptr %p)
  ret void
}

define float @src_read_back() {
  %a = alloca float
  store float 1.0, ptr %a
  call void @init(ptr %a)
  %v = load float, ptr %a
  ret float %v
}

define float @tgt_read_back() {
  ret float 1.0
}

define void @src_swapped_may_overlap(ptr %p, ptr %q) {
  call void @init(ptr %p) nofree
  call void @fill(ptr %q) nofree
  ret void
}

define void @tgt_swapped_may_overlap(ptr %p, ptr %q) {
  call void @fill(ptr %q) nofree
  call void @init(ptr %p) nofree
  ret void
}

define void @src_slot_learns_address(ptr noalias writable dereferenceable(16) align 8 %d) {
  %a = alloca [2 x double], align 8
  call void @fill(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %d, ptr align 8 %a, i64 16, i1 false)
  ret void
}

define void @tgt_slot_learns_address(ptr noalias writable dereferenceable(16) align 8 %d) {
  call void @fill(ptr %d)
  ret void
}

define void @src_slot_less_aligned(ptr noalias writable dereferenceable(16) align 8 %d) {
  %a = alloca [2 x double], align 32
  call void @init(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %d, ptr align 8 %a, i64 16, i1 false)
  ret void
}

define void @tgt_slot_less_aligned(ptr noalias writable dereferenceable(16) align 8 %d) {
  call void @init(ptr %d)
  ret void
}

define void @src_slot_smaller(ptr noalias writable dereferenceable(16) align 8 %d) {
  %a = alloca [4 x double], align 8
  call void @init(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %d, ptr align 8 %a, i64 16, i1 false)
  ret void
}

define void @tgt_slot_smaller(ptr noalias writable dereferenceable(16) align 8 %d) {
  call void @init(ptr %d)
  ret void
}

define void @src_slot_was_filled(ptr noalias writable dereferenceable(16) align 8 %d) {
  %a = alloca [2 x double], align 8
  store double 1.0, ptr %a
  call void @init(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %d, ptr align 8 %a, i64 16, i1 false)
  ret void
}

define void @tgt_slot_was_filled(ptr noalias writable dereferenceable(16) align 8 %d) {
  call void @init(ptr %d)
  ret void
}

define void @src_may_not_return() {
  %a = alloca float
  call void @slow(ptr %a)
  ret void
}

define void @tgt_may_not_return() {
  ret void
}

define void @src_load_after_free(ptr %p) {
  %v = load float, ptr %p
  call void @init(ptr %p)
  ret void
}

define void @tgt_load_after_free(ptr %p) {
  call void @init(ptr %p)
  %v = load float, ptr %p
  ret void
}

declare void @init(ptr captures(none)) memory(argmem: write) nounwind willreturn
declare void @update(ptr, float) memory(argmem: readwrite) nounwind willreturn
declare void @log() memory(inaccessiblemem: readwrite) nounwind willreturn
declare void @fill(ptr) memory(argmem: write) nounwind willreturn
declare void @slow(ptr captures(none)) memory(argmem: write) nounwind
