; EXPECT: invalid
; KIND: attributes
; WHY: The callee may read more than its argument.
declare float @rd(ptr) nounwind willreturn

define float @src(ptr %p) {
  %r = call float @rd(ptr %p) memory(read)
  ret float %r
}

define float @tgt(ptr %p) {
  %r = call float @rd(ptr %p) memory(argmem: read)
  ret float %r
}
