; EXPECT: valid
; WHY: The first argument is returned.

define float @src(float %x, float %y) {
  ret float %x
}

define float @tgt(float returned %x, float %y) {
  ret float %x
}
