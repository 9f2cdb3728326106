; EXPECT: invalid
; KIND: call
; WHY: The call may have effects.

declare void @use(float)

define float @src(float %x, float %y) {
  call void @use(float %x)
  ret float %x
}

define float @tgt(float %x, float %y) {
  ret float %x
}
