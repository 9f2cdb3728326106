; EXPECT: unknown
; REASON: what another thread does | another access in place of an atomic one
; WHY: Only another thread could tell these apart.

define void @src_weaker() {
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define void @tgt_weaker() {
  store atomic i32 1, ptr @flag monotonic, align 4
  ret void
}

define void @src_scope() {
  fence release
  ret void
}

define void @tgt_scope() {
  fence syncscope("singlethread") release
  ret void
}

define void @src_swapped_orderings(ptr %p) {
  store atomic i32 1, ptr @flag release, align 4
  store atomic i32 1, ptr %p monotonic, align 4
  ret void
}

define void @tgt_swapped_orderings(ptr %p) {
  store atomic i32 1, ptr @flag monotonic, align 4
  store atomic i32 1, ptr %p release, align 4
  ret void
}

define void @src_store_passes_release(float %x) {
  store float %x, ptr @data
  store atomic i32 1, ptr @flag release, align 4
  ret void
}

define void @tgt_store_passes_release(float %x) {
  store atomic i32 1, ptr @flag release, align 4
  store float %x, ptr @data
  ret void
}

define float @src_load_passes_acquire() {
  %f = load atomic i32, ptr @flag acquire, align 4
  %v = load float, ptr @data
  ret float %v
}

define float @tgt_load_passes_acquire() {
  %v = load float, ptr @data
  %f = load atomic i32, ptr @flag acquire, align 4
  ret float %v
}

define i32 @src_loads_merged() {
  %a = load atomic i32, ptr @flag monotonic, align 4
  %b = load atomic i32, ptr @flag monotonic, align 4
  %r = sub i32 %a, %b
  ret i32 %r
}

define i32 @tgt_loads_merged() {
  %a = load atomic i32, ptr @flag monotonic, align 4
  %b = load atomic i32, ptr @flag monotonic, align 4
  ret i32 0
}

define void @src_split(float %x) {
  %o = atomicrmw fadd ptr @data, float %x monotonic
  ret void
}

define void @tgt_split(float %x) {
  %o = load float, ptr @data
  %n = fadd float %o, %x
  store atomic float %n, ptr @data monotonic, align 4
  ret void
}

define float @src_unordered_made_plain(ptr %p) {
  %v = load atomic float, ptr %p unordered, align 4
  ret float %v
}

define float @tgt_unordered_made_plain(ptr %p) {
  %v = load float, ptr %p
  ret float %v
}

define void @src_permission_gained(float %x) {
  %o = atomicrmw fadd ptr @data, float %x monotonic
  ret void
}

define void @tgt_permission_gained(float %x) {
  %o = atomicrmw fadd ptr @data, float %x monotonic, !amdgpu.no.remote.memory !{}
  ret void
}

@data = global float 0.0
@flag = global i32 0
declare void @work()
