; EXPECT: invalid
; KIND: attributes
; WHY: The second is not.

define float @src(float %x, float %y) {
  ret float %x
}

define float @tgt(float %x, float returned %y) {
  ret float %x
}
