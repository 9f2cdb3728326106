; EXPECT: unknown
; REASON: metadata !tbaa that the source's access lacks | metadata !noalias on a call to @u
; WHY: The metadata is also a promise about the accesses of callers and callees.

define void @src_tbaa_gain(ptr %p) {
  store i32 1, ptr %p
  ret void
}

define void @tgt_tbaa_gain(ptr %p) {
  store i32 1, ptr %p, !tbaa !4
  ret void
}

define i32 @src_tbaa_change(ptr %p) {
  %v = load i32, ptr %p, !tbaa !6
  ret i32 %v
}

define i32 @tgt_tbaa_change(ptr %p) {
  %v = load i32, ptr %p, !tbaa !5
  ret i32 %v
}

define i32 @src_tbaa_gain_call(ptr %p) {
  call void @up(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt_tbaa_gain_call(ptr %p) {
  call void @up(ptr %p)
  %v = load i32, ptr %p, !tbaa !5
  ret i32 %v
}

define i32 @src_tbaa_swap(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !4
  %b = load i32, ptr %q, !tbaa !5
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @tgt_tbaa_swap(ptr %p, ptr %q) {
  %a = load i32, ptr %p, !tbaa !5
  %b = load i32, ptr %q, !tbaa !4
  %r = add i32 %a, %b
  ret i32 %r
}

define i32 @src_scope_on_second_call(ptr %p) {
  call void @u(), !noalias !9
  %v = load i32, ptr %p, !alias.scope !9
  call void @u()
  ret i32 %v
}

define i32 @tgt_scope_on_second_call(ptr %p) {
  call void @u(), !noalias !9
  %v = load i32, ptr %p, !alias.scope !9
  call void @u(), !noalias !9
  ret i32 %v
}

define i32 @src_scope_gain_vs_call(ptr %p) {
  call void @u(), !noalias !9
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt_scope_gain_vs_call(ptr %p) {
  call void @u(), !noalias !9
  %v = load i32, ptr %p, !alias.scope !9
  ret i32 %v
}

declare void @u()
declare void @up(ptr)

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!7 = distinct !{!7}
!8 = distinct !{!8, !7}
!9 = !{!8}
