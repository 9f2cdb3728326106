; EXPECT: invalid
; KIND: attributes
; WHY: A global is no argument.

@a = global float 1.0

define float @src() {
  %v = load float, ptr @a
  ret float %v
}

define float @tgt() memory(argmem: read) {
  %v = load float, ptr @a
  ret float %v
}
