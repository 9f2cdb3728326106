; EXPECT: valid
; WHY: Arithmetic may move across calls.

declare void @use(float)

define float @src(float %x, float %y) {
  call void @use(float %x)
  %s = fadd float %x, %y
  call void @use(float %y)
  ret float %s
}

define float @tgt(float %x, float %y) {
  %s = fadd float %x, %y
  call void @use(float %x)
  call void @use(float %y)
  ret float %s
}
