; EXPECT: valid
; WHY: The plain proof holds, and the target allows no more than the source.

define float @src_commuted(float %x, float %y) {
  %r = fmul fast float %x, %y
  ret float %r
}

define float @tgt_commuted(float %x, float %y) {
  %r = fmul fast float %y, %x
  ret float %r
}

define float @src_exact_reciprocal(float %x) {
  %r = fdiv arcp float %x, 4.0
  ret float %r
}

define float @tgt_exact_reciprocal(float %x) {
  %r = fmul arcp float %x, 0.25
  ret float %r
}

define float @src_fpmath_dropped(float %x, float %y) {
  %r = fdiv float %x, %y, !fpmath !0
  ret float %r
}

define float @tgt_fpmath_dropped(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}

define float @src_tighter_fpmath(float %x, float %y) {
  %r = fdiv float %x, %y, !fpmath !1
  ret float %r
}

define float @tgt_tighter_fpmath(float %x, float %y) {
  %r = fdiv float %x, %y, !fpmath !0
  ret float %r
}

!0 = !{float 1.0}
!1 = !{float 2.5}
