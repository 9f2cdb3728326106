; EXPECT: invalid
; KIND: attributes
; WHY: The callee may touch other memory.

declare void @use(float)

define float @src(float %x, float %y) {
  call void @use(float %x)
  ret float %x
}

define float @tgt(float %x, float %y) {
  call void @use(float %x) memory(argmem: readwrite)
  ret float %x
}
