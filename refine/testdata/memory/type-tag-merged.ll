; EXPECT: valid
; WHY: Both halves had the tag.

define void @src_tbaa_wide_ok(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %p, !tbaa !5
  store i32 0, ptr %q, !tbaa !5
  ret void
}

define void @tgt_tbaa_wide_ok(ptr %p) {
  store i64 0, ptr %p, align 4, !tbaa !5
  ret void
}

!5 = !{!3, !3, i64 0}
!3 = !{!"int", !2, i64 0}
!2 = !{!"char", !1, i64 0}
!1 = !{!"root"}
