; EXPECT: valid
; WHY: A float is not an int.

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"float", !1, i64 0}
!3 = !{!"int", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}

define float @src(ptr %p, ptr %q, float %x) {
  store float %x, ptr %p, !tbaa !4
  store i32 0, ptr %q, !tbaa !5
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(ptr %p, ptr %q, float %x) {
  store float %x, ptr %p, !tbaa !4
  store i32 0, ptr %q, !tbaa !5
  ret float %x
}
