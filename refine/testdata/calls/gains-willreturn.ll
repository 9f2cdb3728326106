; EXPECT: invalid
; KIND: attributes
; WHY: The callee makes no such promise.

declare void @use(float)

define float @src(float %x, float %y) {
  call void @use(float %x)
  ret float %x
}

define float @tgt(float %x, float %y) willreturn {
  call void @use(float %x)
  ret float %x
}
