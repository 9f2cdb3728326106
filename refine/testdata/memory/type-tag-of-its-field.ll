; EXPECT: valid
; FLAGS: --disable-poison-input
; WHY: Each part keeps the tag of its field.

define void @src_ts_field_r(ptr noalias %p, ptr noalias %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false), !tbaa.struct !30
  ret void
}

define void @tgt_ts_field_r(ptr noalias %p, ptr noalias %q) {
  %v = load i32, ptr %q, align 1, !tbaa !5
  store i32 %v, ptr %p, align 1, !tbaa !5
  %q4 = getelementptr i8, ptr %q, i64 4
  %p4 = getelementptr i8, ptr %p, i64 4
  %w = load i32, ptr %q4, align 1, !tbaa !6
  store i32 %w, ptr %p4, align 1, !tbaa !6
  ret void
}

!30 = !{i64 0, i64 4, !5, i64 4, i64 4, !6}
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
!5 = !{!3, !3, i64 0}
!6 = !{!4, !4, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!2 = !{!"char", !1, i64 0}
!1 = !{!"root"}
