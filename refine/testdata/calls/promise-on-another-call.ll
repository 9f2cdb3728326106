; EXPECT: unknown
; REASON: attribute captures(none) on argument 1 of @llvm.ptrmask.p0.i64 | attribute noalias on the result of @llvm.ptrmask.p0.i64 | attribute allocalign of @mk | attribute allocptr of @up | a local that @mk returns | attribute allocsize(0) of @mk | attribute nodivergencesource of @convp | attribute allockind("free") of @up | whether @spin runs for ever with no effect | poison passed to @convp | captures(address) on argument 1 | attribute initializes | whether an access is based on a noalias argument
; WHY: The target gains a promise that nothing shows to be kept.

define ptr @src_mask_capture(ptr %p) {
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %q
}

define ptr @tgt_mask_capture(ptr %p) {
  %q = call ptr @llvm.ptrmask.p0.i64(ptr captures(none) %p, i64 -4)
  ret ptr %q
}

define ptr @src_mask_ret_noalias(ptr %p) {
  %q = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %q
}

define ptr @tgt_mask_ret_noalias(ptr %p) {
  %q = call noalias ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %q
}

define ptr @src_site_allocalign(i64 %n) {
  %p = call ptr @mk(i64 %n)
  ret ptr %p
}

define ptr @tgt_site_allocalign(i64 %n) {
  %p = call ptr @mk(i64 allocalign %n)
  ret ptr %p
}

define void @src_site_allocptr(ptr %p) {
  call void @up(ptr %p)
  ret void
}

define void @tgt_site_allocptr(ptr %p) {
  call void @up(ptr allocptr %p)
  ret void
}

define ptr @src_site_allocsize_second(i64 %n) {
  %q = call ptr @malloc(i64 %n) allocsize(0)
  call void @up(ptr %q)
  %p = call ptr @mk(i64 %n)
  ret ptr %p
}

define ptr @tgt_site_allocsize_second(i64 %n) {
  %q = call ptr @malloc(i64 %n) allocsize(0)
  call void @up(ptr %q)
  %p = call ptr @mk(i64 %n) allocsize(0)
  ret ptr %p
}

define void @src_site_family(ptr %p) {
  call void @up(ptr %p) allockind("free")
  ret void
}

define void @tgt_site_family(ptr %p) {
  call void @up(ptr %p) allockind("realloc")
  ret void
}

define i32 @src_site_mustprogress(i32 %x) {
  %r = call i32 @spin(i32 %x)
  ret i32 %r
}

define i32 @tgt_site_mustprogress(i32 %x) {
  %r = call i32 @spin(i32 %x) mustprogress
  ret i32 %r
}

define i32 @src_site_nodiverge(i32 %x) {
  %r = call i32 @convp(i32 %x)
  ret i32 %r
}

define i32 @tgt_site_nodiverge(i32 %x) {
  %r = call i32 @convp(i32 %x) nodivergencesource
  ret i32 %r
}

define void @src_site_capture_second(ptr %p, ptr %q) {
  call void @upp(ptr captures(address) %p, ptr %q)
  ret void
}

define void @tgt_site_capture_second(ptr %p, ptr %q) {
  call void @upp(ptr captures(address) %p, ptr captures(address) %q)
  ret void
}

define void @src_init_wider(ptr initializes((0, 4)) %p) {
  call void @up(ptr %p)
  store i64 0, ptr %p
  ret void
}

define void @tgt_init_wider(ptr initializes((0, 8)) %p) {
  call void @up(ptr %p)
  store i64 0, ptr %p
  ret void
}

define void @src_noalias_perhaps(ptr %p, ptr %q, i1 noundef %c) {
  call void @two(ptr %q, ptr %q, i1 false)
  %s = select i1 %c, ptr %p, ptr %q
  store i32 1, ptr %s
  store i32 2, ptr %q
  ret void
}

define void @tgt_noalias_perhaps(ptr noalias %p, ptr %q, i1 noundef %c) {
  call void @two(ptr %q, ptr %q, i1 false)
  %s = select i1 %c, ptr %p, ptr %q
  store i32 1, ptr %s
  store i32 2, ptr %q
  ret void
}

declare void @up(ptr)
declare void @upp(ptr, ptr)
declare i32 @spin(i32) memory(none) nounwind
declare i32 @convp(i32) convergent memory(none) nounwind willreturn
declare ptr @malloc(i64)
declare ptr @mk(i64)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
define void @two(ptr noalias %p, ptr %q, i1 %c) {
  %s = select i1 %c, ptr %p, ptr %q
  store i32 1, ptr %s
  store i32 2, ptr %q
  ret void
}
