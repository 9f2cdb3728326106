; EXPECT: invalid
; KIND: flags
; WHY: The target allows later passes what the source allows nowhere.

define float @src_reassoc(float %x, float %y) {
  %r = fadd nsz float %x, %y
  ret float %r
}

define float @tgt_reassoc(float %x, float %y) {
  %r = fadd reassoc nsz float %x, %y
  ret float %r
}

define float @src_arcp(float %x) {
  %a = fmul reassoc float %x, 3.0
  %r = fmul reassoc float %a, 5.0
  ret float %r
}

define float @tgt_arcp(float %x) {
  %r = fmul reassoc arcp float %x, 15.0
  ret float %r
}

define float @src_contract(float %x, float %y) {
  %r = fmul float %x, %y
  ret float %r
}

define float @tgt_contract(float %x, float %y) {
  %r = fmul contract float %x, %y
  ret float %r
}

define float @src_fpmath(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}

define float @tgt_fpmath(float %x, float %y) {
  %r = fdiv float %x, %y, !fpmath !0
  ret float %r
}

define float @src_looser_fpmath(float %x, float %y) {
  %r = fdiv float %x, %y, !fpmath !0
  ret float %r
}

define float @tgt_looser_fpmath(float %x, float %y) {
  %r = fdiv float %x, %y, !fpmath !1
  ret float %r
}

!0 = !{float 1.0}
!1 = !{float 2.5}
