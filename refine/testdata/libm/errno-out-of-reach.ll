; EXPECT: valid
; WHY: The access keeps its place, or its size or type rules out errno.

define float @src_same(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = load float, ptr %p
  %s = fadd float %a, %r
  store float %s, ptr %p
  ret float %s
}

define float @tgt_same(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = load float, ptr %p
  %s = fadd float %r, %a
  store float %s, ptr %p
  ret float %s
}

define double @src_double(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = load double, ptr %p
  ret double %r
}

define double @tgt_double(float %x, ptr %p) {
  %r = load double, ptr %p
  %a = call float @sqrtf(float %x)
  ret double %r
}

define float @src_tagged(float %x, ptr %p) {
  %a = call float @sqrtf(float %x)
  %r = load float, ptr %p, !tbaa !5
  ret float %r
}

define float @tgt_tagged(float %x, ptr %p) {
  %r = load float, ptr %p, !tbaa !5
  %a = call float @sqrtf(float %x)
  ret float %r
}

declare float @sqrtf(float)
!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!3 = !{!"float", !1, i64 0}
!5 = !{!3, !3, i64 0}
