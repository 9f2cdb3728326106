; EXPECT: unknown
; REASON: attribute noalias on argument 1 of @llvm.memmove.p0.p0.i64 | attribute initializes((0,16)) on argument 1 of @llvm.memcpy.p0.p0.i64 | attribute dead_on_return on argument 1 of @llvm.memset.p0.i64 | attribute writable on argument 2 of @llvm.memcpy.p0.p0.i64 | attribute noalias on argument 2 of @sincosf | whether a call to @llvm.trap writes inaccessible memory | attribute memory of @malloc
; WHY: The call gains a promise that its intrinsic or library function may break.

define void @src_memmove_noalias(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}

define void @tgt_memmove_noalias(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr noalias %p, ptr noalias %q, i64 8, i1 false)
  ret void
}

define void @src_memcpy_initializes(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false)
  ret void
}

define void @tgt_memcpy_initializes(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr initializes((0,16)) %p, ptr %q, i64 8, i1 false)
  ret void
}

define void @src_memset_dead(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 8, i1 false)
  ret void
}

define void @tgt_memset_dead(ptr %p) {
  call void @llvm.memset.p0.i64(ptr dead_on_return %p, i8 0, i64 8, i1 false)
  ret void
}

define void @src_memcpy_writable(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr @k, i64 4, i1 false)
  ret void
}

define void @tgt_memcpy_writable(ptr %p) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr writable dereferenceable(4) @k, i64 4, i1 false)
  ret void
}

define void @src_sincos_noalias(float %x, ptr %p, ptr %q) {
  call void @sincosf(float %x, ptr %p, ptr %q)
  ret void
}

define void @tgt_sincos_noalias(float %x, ptr %p, ptr %q) {
  call void @sincosf(float %x, ptr noalias %p, ptr %q)
  ret void
}

define void @src_trap_memnone() {
  call void @llvm.trap()
  unreachable
}

define void @tgt_trap_memnone() {
  call void @llvm.trap() memory(none)
  unreachable
}

define ptr @src_malloc_memnone() {
  %p = call ptr @malloc(i64 4)
  ret ptr %p
}

define ptr @tgt_malloc_memnone() {
  %p = call ptr @malloc(i64 4) memory(none)
  ret ptr %p
}

@k = constant i32 7

declare ptr @malloc(i64)
declare void @sincosf(float, ptr, ptr)
declare void @llvm.trap()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
