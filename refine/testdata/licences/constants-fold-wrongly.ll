; EXPECT: invalid
; KIND: value
; WHY: No order gives the other constant.

define float @src_sum() {
  %s = fadd reassoc float 2.0, 1.0
  %r = fadd reassoc float %s, 3.0
  ret float %r
}

define float @tgt_sum() {
  ret float 7.0
}
