; EXPECT: unknown
; REASON: metadata !tbaa that the source
; WHY: The caller may read the bytes as another type.

define void @src_tb_na_null(ptr noalias %p) null_pointer_is_valid {
  store i32 1, ptr %p
  ret void
}

define void @tgt_tb_na_null(ptr noalias %p) null_pointer_is_valid {
  store i32 1, ptr %p, !tbaa !6
  ret void
}

!6 = !{!4, !4, i64 0}
!4 = !{!"float", !2, i64 0}
!2 = !{!"char", !1, i64 0}
!1 = !{!"root"}
