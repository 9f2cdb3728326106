; EXPECT: invalid
; KIND: call
; WHY: The callee sees the other sign.

declare void @use(float)

define float @src(float %x, float %y) {
  %n = fsub float -0.0, %x
  call void @use(float %n)
  ret float %n
}

define float @tgt(float %x, float %y) {
  %n = fneg float %x
  call void @use(float %x)
  ret float %n
}
