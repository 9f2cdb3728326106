; EXPECT: valid
; WHY: An addition is always defined.

define float @src(float %x, float %y) {
  %s = fadd float %x, %y
  ret float %s
}

define float @tgt(float %x, float %y) speculatable {
  %s = fadd float %x, %y
  ret float %s
}
