; EXPECT: valid
; WHY: Each tag follows from those that the source has wherever it makes the access.

define void @src_struct_scalar(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa.struct !14
  ret void
}

define void @tgt_struct_scalar(ptr %p, ptr %q) {
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false), !tbaa !4
  ret void
}

define i32 @src_select_ok(ptr %p, ptr %q, i1 noundef %c) {
  %a = load i32, ptr %p, !tbaa !4
  %b = load i32, ptr %q, !tbaa !4
  %r = select i1 %c, i32 %a, i32 %b
  ret i32 %r
}

define i32 @tgt_select_ok(ptr %p, ptr %q, i1 noundef %c) {
  %s = select i1 %c, ptr %p, ptr %q
  %r = load i32, ptr %s, !tbaa !4
  ret i32 %r
}

define i32 @src_speculated(ptr dereferenceable(4) align 4 %p, i1 noundef %c) {
  br i1 %c, label %x, label %y
x:
  %a = load i32, ptr %p, !tbaa !4
  ret i32 %a
y:
  ret i32 0
}

define i32 @tgt_speculated(ptr dereferenceable(4) align 4 %p, i1 noundef %c) {
  %a = load i32, ptr %p, !tbaa !4
  %s = select i1 %c, i32 %a, i32 0
  ret i32 %s
}

define i32 @src_merged(ptr %p, i1 noundef %c) {
  br i1 %c, label %x, label %y
x:
  %a = load i32, ptr %p, !tbaa !4
  ret i32 %a
y:
  %b = load i32, ptr %p, !tbaa !5
  ret i32 %b
}

define i32 @tgt_merged(ptr %p, i1 noundef %c) {
  %a = load i32, ptr %p, !tbaa !6
  ret i32 %a
}

declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!14 = !{i64 0, i64 4, !4}
