; EXPECT: valid
; WHY: Nobody can see that these calls are made, or in which order, but by what they write.

define float @src_dead(float %x) {
  %a = alloca float
  call void @init(ptr %a)
  ret float %x
}

define float @tgt_dead(float %x) {
  ret float %x
}

define float @src_dead_update(float %x) {
  %a = alloca float
  store float %x, ptr %a
  call void @update(ptr %a, float %x)
  call void @log()
  ret float %x
}

define float @tgt_dead_update(float %x) {
  call void @log()
  ret float %x
}

define void @src_dead_before_live(ptr %p) {
  %a = alloca float
  call void @init(ptr %a)
  call void @init(ptr %p)
  ret void
}

define void @tgt_dead_before_live(ptr %p) {
  call void @init(ptr %p)
  ret void
}

define void @src_slot(ptr noalias writable dereferenceable(16) align 8 %d) {
  %a = alloca [2 x double], align 8
  call void @init(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %d, ptr align 8 %a, i64 16, i1 false)
  ret void
}

define void @tgt_slot(ptr noalias writable dereferenceable(16) align 8 %d) {
  call void @init(ptr %d)
  ret void
}

define void @src_swapped(ptr noalias %p, ptr noalias %q, float noundef %x) {
  call void @update(ptr %p, float %x)
  call void @update(ptr %q, float %x)
  ret void
}

define void @tgt_swapped(ptr noalias %p, ptr noalias %q, float noundef %x) {
  call void @update(ptr %q, float %x)
  call void @update(ptr %p, float %x)
  ret void
}

define void @src_past_hidden_state(ptr noalias %p, ptr noalias %q, float noundef %x) {
  call void @update(ptr %p, float %x)
  call void @log()
  ret void
}

define void @tgt_past_hidden_state(ptr noalias %p, ptr noalias %q, float noundef %x) {
  call void @log()
  call void @update(ptr %p, float %x)
  ret void
}

define void @src_written_twice(ptr noalias %p, ptr noalias %q, float noundef %x) {
  call void @init(ptr %p)
  call void @init(ptr %p) nofree
  ret void
}

define void @tgt_written_twice(ptr noalias %p, ptr noalias %q, float noundef %x) {
  call void @init(ptr %p)
  ret void
}

declare void @init(ptr captures(none)) memory(argmem: write) nounwind willreturn
declare void @update(ptr, float) memory(argmem: readwrite) nounwind willreturn
declare void @log() memory(inaccessiblemem: readwrite) nounwind willreturn
declare void @fill(ptr) memory(argmem: write) nounwind willreturn
declare void @slow(ptr captures(none)) memory(argmem: write) nounwind
