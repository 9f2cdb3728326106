; EXPECT: invalid
; KIND: ub | call | attributes
; WHY: An attribute, metadata or argument of the call changes what it may do.

define <2 x i32> @src_masked(ptr %p, <2 x i1> %m) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, <2 x i1> %m, <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}

define <2 x i32> @tgt_masked(ptr %p, <2 x i1> %m) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr %p, <2 x i1> %m, <2 x i32> zeroinitializer), !invariant.load !10
  ret <2 x i32> %v
}

define void @src_trap_code() {
  call void @llvm.ubsantrap(i8 1)
  unreachable
}

define void @tgt_trap_code() {
  call void @llvm.ubsantrap(i8 2)
  unreachable
}

define <2 x i32> @src_align_noundef(ptr noundef %p, <2 x i1> noundef %m) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr align 8 %p, <2 x i1> %m, <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}

define <2 x i32> @tgt_align_noundef(ptr noundef %p, <2 x i1> noundef %m) {
  %v = call <2 x i32> @llvm.masked.load.v2i32.p0(ptr noundef align 8 %p, <2 x i1> %m, <2 x i32> zeroinitializer)
  ret <2 x i32> %v
}

define void @src_free_site_none() {
  %p = call ptr @malloc(i64 4)
  call void @up(ptr %p) nofree
  call void @free(ptr %p)
  ret void
}

define void @tgt_free_site_none() {
  %p = call ptr @malloc(i64 4)
  call void @up(ptr %p) nofree
  call void @free(ptr %p) nofree
  ret void
}

define void @src_fn_target_mem() {
  call void @u()
  ret void
}

define void @tgt_fn_target_mem() memory(readwrite, target_mem0: none) {
  call void @u()
  ret void
}

define void @src_site_target_mem() {
  call void @u()
  ret void
}

define void @tgt_site_target_mem() {
  call void @u() memory(readwrite, target_mem1: none)
  ret void
}

define void @src_target_mem_drop() {
  call void @u() nounwind willreturn memory(target_mem0: write)
  ret void
}

define void @tgt_target_mem_drop() {
  ret void
}

declare void @u()
declare void @up(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
!10 = !{}
declare void @llvm.ubsantrap(i8)
declare <2 x i32> @llvm.masked.load.v2i32.p0(ptr, <2 x i1>, <2 x i32>)
