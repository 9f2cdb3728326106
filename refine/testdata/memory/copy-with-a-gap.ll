; EXPECT: unknown
; REASON: the padding in metadata !tbaa.struct
; WHY: A gap between fields need not be copied.

define void @src_ts_gap_r(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 8, i1 false), !tbaa.struct !30
  ret void
}

define void @tgt_ts_gap_r(ptr %p, ptr %q) {
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 4, i1 false)
  ret void
}

!30 = !{i64 0, i64 4, !5}
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
!5 = !{!3, !3, i64 0}
!3 = !{!"int", !2, i64 0}
!2 = !{!"char", !1, i64 0}
!1 = !{!"root"}
