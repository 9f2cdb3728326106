; EXPECT: unknown
; REASON: metadata !tbaa that the source's access lacks
; WHY: The source makes this promise on another path, or of another access.

define i32 @src_tbaa_hoist(ptr dereferenceable(4) align 4 %p, i1 noundef %c) {
  br i1 %c, label %x, label %y
x:
  %a = load i32, ptr %p, !tbaa !4
  ret i32 %a
y:
  %b = load i32, ptr %p, !tbaa !5
  ret i32 %b
}

define i32 @tgt_tbaa_hoist(ptr dereferenceable(4) align 4 %p, i1 noundef %c) {
  %a = load i32, ptr %p, !tbaa !4
  ret i32 %a
}

define void @src_struct_gain(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

define void @tgt_struct_gain(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa.struct !14
  ret void
}

define void @src_struct_change(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa.struct !15
  ret void
}

define void @tgt_struct_change(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa.struct !14
  ret void
}

define void @src_struct_other(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa.struct !15
  ret void
}

define void @tgt_struct_other(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa !4
  ret void
}

define i32 @src_other_address(ptr %p, ptr %q, i64 %i) {
  %u = load i32, ptr %q, !tbaa !4
  %j = and i64 %i, 7
  %k = or i64 %j, 8
  %a = getelementptr i32, ptr %p, i64 %k
  %v = load i32, ptr %a
  %r = add i32 %u, %v
  ret i32 %r
}

define i32 @tgt_other_address(ptr %p, ptr %q, i64 %i) {
  %u = load i32, ptr %q, !tbaa !4
  %j = urem i64 %i, 8
  %k = add i64 %j, 8
  %a = getelementptr i32, ptr %p, i64 %k
  %v = load i32, ptr %a, !tbaa !4
  %r = add i32 %u, %v
  ret i32 %r
}

define i32 @src_select(ptr %p, ptr %q, i1 noundef %c) {
  %a = load i32, ptr %p, !tbaa !4
  %b = load i32, ptr %q, !tbaa !5
  %r = select i1 %c, i32 %a, i32 %b
  ret i32 %r
}

define i32 @tgt_select(ptr %p, ptr %q, i1 noundef %c) {
  %s = select i1 %c, ptr %p, ptr %q
  %r = load i32, ptr %s, !tbaa !4
  ret i32 %r
}

define i32 @src_over_call(ptr %p) {
  %a = load i32, ptr %p, !tbaa !4
  call void @u()
  %b = load i32, ptr %p, !tbaa !5
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt_over_call(ptr %p) {
  %a = load i32, ptr %p, !tbaa !4
  call void @u()
  %b = load i32, ptr %p, !tbaa !4
  %r = add i32 %a, %b
  ret i32 %r
}

define void @src_load_for_store(ptr %p) {
  %a = load i32, ptr %p, !tbaa !4
  %b = add i32 %a, 1
  store i32 %b, ptr %p
  ret void
}

define void @tgt_load_for_store(ptr %p) {
  %a = load i32, ptr %p, !tbaa !4
  %b = add i32 %a, 1
  store i32 %b, ptr %p, !tbaa !4
  ret void
}

define i64 @src_wider(ptr %p) {
  %a = load i32, ptr %p, !tbaa !4
  %v = load i64, ptr %p, align 4
  ret i64 %v
}

define i64 @tgt_wider(ptr %p) {
  %v = load i64, ptr %p, align 4, !tbaa !4
  ret i64 %v
}

define i32 @src_one_path(ptr dereferenceable(4) align 4 %p, i1 noundef %c) {
  br i1 %c, label %x, label %y
x:
  %a = load i32, ptr %p, !tbaa !4
  ret i32 %a
y:
  %b = load i32, ptr %p
  ret i32 %b
}

define i32 @tgt_one_path(ptr dereferenceable(4) align 4 %p, i1 noundef %c) {
  %a = load i32, ptr %p, !tbaa !4
  ret i32 %a
}

define void @src_immutable_copy(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa !4
  ret void
}

define void @tgt_immutable_copy(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa !16
  ret void
}

define void @src_immutable_store(ptr %p) {
  store i32 1, ptr %p, !tbaa !4
  ret void
}

define void @tgt_immutable_store(ptr %p) {
  store i32 1, ptr %p, !tbaa !16
  ret void
}

declare void @u()
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!14 = !{i64 0, i64 4, !4}
!15 = !{i64 0, i64 4, !5}
!16 = !{!2, !2, i64 0, i64 1}
