; EXPECT: valid
; WHY: The second store is outside the scope of the first.

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}

define float @src(ptr %p, ptr %q, float %x) {
  store float %x, ptr %p, !alias.scope !3
  store i32 0, ptr %q, !noalias !3
  %v = load float, ptr %p
  ret float %v
}

define float @tgt(ptr %p, ptr %q, float %x) {
  store float %x, ptr %p, !alias.scope !3
  store i32 0, ptr %q, !noalias !3
  ret float %x
}
