; EXPECT: unknown
; REASON: metadata !tbaa that the source's access lacks
; WHY: A tag covers bytes that had another, or a local that escapes later.

define void @src_tbaa_wide(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %p, !tbaa !5
  store float 0.0, ptr %q, !tbaa !6
  ret void
}

define void @tgt_tbaa_wide(ptr %p) {
  store i64 0, ptr %p, align 4, !tbaa !5
  ret void
}

define void @src_tbaa_before_escape() {
  %a = alloca i32
  store i32 0, ptr %a
  call void @up(ptr %a)
  ret void
}

define void @tgt_tbaa_before_escape() {
  %a = alloca i32
  store i32 0, ptr %a, !tbaa !6
  call void @up(ptr %a)
  ret void
}

declare void @up(ptr)
!5 = !{!3, !3, i64 0}
!6 = !{!4, !4, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!2 = !{!"char", !1, i64 0}
!1 = !{!"root"}
