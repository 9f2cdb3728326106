; EXPECT: valid
; WHY: The target keeps the source's promises, and gains only true ones.

define void @src_infer_readonly(ptr %p) {
  call void @up(ptr readonly captures(none) %p)
  call void @u()
  ret void
}

define void @tgt_infer_readonly(ptr readonly captures(none) %p) {
  call void @up(ptr readonly captures(none) %p)
  call void @u()
  ret void
}

define i32 @src_kept_all(ptr readonly %p) memory(readwrite, argmem: read) {
  store ptr %p, ptr @gp
  call void @u()
  fence seq_cst
  %v = load atomic i32, ptr %p unordered, align 4, !tbaa !4
  %r = add i32 %v, %v
  ret i32 %r
}

define i32 @tgt_kept_all(ptr readonly %p) memory(readwrite, argmem: read) {
  store ptr %p, ptr @gp
  call void @u()
  fence seq_cst
  %v = load atomic i32, ptr %p unordered, align 4, !tbaa !4
  %r = shl i32 %v, 1
  ret i32 %r
}

define ptr @src_heap_kept() {
  %p = call ptr @malloc(i64 8)
  store i32 1, ptr %p
  store i32 3, ptr %p
  ret ptr %p
}

define ptr @tgt_heap_kept() {
  %p = call ptr @malloc(i64 8)
  store i32 2, ptr %p
  store i32 3, ptr %p
  ret ptr %p
}

define void @src_vararg_kept(i32 %x) {
  %y = add i32 %x, %x
  call void (i32, ...) @va(i32 1, i32 %y)
  ret void
}

define void @tgt_vararg_kept(i32 %x) {
  %y = shl i32 %x, 1
  call void (i32, ...) @va(i32 1, i32 %y)
  ret void
}

define i32 @src_dereferenceable_kept(ptr dereferenceable(4) %p) {
  call void @u()
  %v = load i32, ptr %p
  %r = add i32 %v, %v
  ret i32 %r
}

define i32 @tgt_dereferenceable_kept(ptr dereferenceable(4) %p) {
  call void @u()
  %v = load i32, ptr %p
  %r = shl i32 %v, 1
  ret i32 %r
}

define i1 @src_null_test(ptr %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i1 @tgt_null_test(ptr captures(address_is_null) %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

define i32 @src_malloc_elide() {
  %p = call ptr @malloc(i64 4)
  store i32 1, ptr %p
  %v = load i32, ptr %p
  call void @free(ptr %p)
  ret i32 %v
}

define i32 @tgt_malloc_elide() {
  ret i32 1
}

define i32 @src_tbaa_drop(ptr %p) {
  %v = load i32, ptr %p, !tbaa !4
  ret i32 %v
}

define i32 @tgt_tbaa_drop(ptr %p) {
  %v = load i32, ptr %p, !tbaa !6
  ret i32 %v
}

define void @va(i32 %n, ...) {
  %l = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %l)
  call void @up(ptr %l)
  ret void
}

@gp = global ptr null

declare void @u()
declare void @up(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @llvm.va_start.p0(ptr)

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!4 = !{!2, !2, i64 0}
!6 = !{!1, !1, i64 0}
