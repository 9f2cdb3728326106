; EXPECT: unknown
; REASON: @llvm.va_copy.p0 | metadata !tbaa on errno | metadata !alias.scope on a call to @inacc | metadata !noalias between an access and a call | metadata !noalias on a call to @rd | metadata !noalias on a call to @st
; WHY: Metadata that one call has says nothing of another.

define void @src_tag_on_opaque(ptr %p, ptr %q) {
  call void @llvm.va_copy.p0(ptr %p, ptr %q)
  ret void
}

define void @tgt_tag_on_opaque(ptr %p, ptr %q) {
  call void @llvm.va_copy.p0(ptr %p, ptr %q), !tbaa !4
  ret void
}

define float @src_libm_errno(float %x) {
  %f = call float @logf(float %x)
  ret float %f
}

define float @tgt_libm_errno(float %x) {
  %f = call float @logf(float %x), !tbaa !5
  ret float %f
}

define i32 @src_other_call(ptr %p) {
  call void @inacc(), !alias.scope !9
  call void @u(), !alias.scope !12
  %v = load i32, ptr %p, !noalias !9
  ret i32 %v
}

define i32 @tgt_other_call(ptr %p) {
  call void @inacc(), !alias.scope !9
  call void @u(), !alias.scope !12
  %v = load i32, ptr %p, !noalias !13
  ret i32 %v
}

define i32 @src_opaque(ptr %p, ptr %q) {
  call void @llvm.va_copy.p0(ptr %p, ptr %q)
  %v = load i32, ptr %p, !alias.scope !9
  ret i32 %v
}

define i32 @tgt_opaque(ptr %p, ptr %q) {
  call void @llvm.va_copy.p0(ptr %p, ptr %q), !noalias !9
  %v = load i32, ptr %p, !alias.scope !9
  ret i32 %v
}

define i32 @src_opaque_load(ptr %p, ptr %q) {
  call void @llvm.va_copy.p0(ptr %p, ptr %q), !noalias !9
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt_opaque_load(ptr %p, ptr %q) {
  call void @llvm.va_copy.p0(ptr %p, ptr %q), !noalias !9
  %v = load i32, ptr %p, !alias.scope !9
  ret i32 %v
}

define i32 @src_two_calls(ptr %p, ptr %q) {
  %a = call i32 @rd(ptr %p), !noalias !9
  %b = call i32 @rd(ptr %q)
  call void @u(), !alias.scope !9
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt_two_calls(ptr %p, ptr %q) {
  %a = call i32 @rd(ptr %p), !noalias !9
  %b = call i32 @rd(ptr %q), !noalias !9
  call void @u(), !alias.scope !9
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @src_two_defined(ptr %p, ptr %q) {
  call void @st(ptr %p), !noalias !9
  call void @st(ptr %q)
  %r = load i32, ptr @g, !alias.scope !9
  ret i32 %r
}

define i32 @tgt_two_defined(ptr %p, ptr %q) {
  call void @st(ptr %p), !noalias !9
  call void @st(ptr %q), !noalias !9
  %r = load i32, ptr @g, !alias.scope !9
  ret i32 %r
}

@g = global i32 0
declare void @u()
declare i32 @rd(ptr) memory(argmem: read) nounwind willreturn
declare void @inacc() memory(inaccessiblemem: write)
declare float @logf(float)
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!7 = distinct !{!7}
!8 = distinct !{!8, !7}
!9 = !{!8}
declare void @llvm.va_copy.p0(ptr, ptr)
define void @st(ptr %p) {
  store i32 0, ptr %p
  ret void
}
!11 = distinct !{!11, !7}
!12 = !{!11}
!13 = !{!8, !11}
