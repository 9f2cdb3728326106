; EXPECT: invalid
; KIND: call
; WHY: It is another function.

declare void @use(float)
declare void @keep(float)

define float @src(float %x, float %y) {
  call void @use(float %x)
  ret float %x
}

define float @tgt(float %x, float %y) {
  call void @keep(float %x)
  ret float %x
}
