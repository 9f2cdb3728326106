; EXPECT: invalid
; KIND: attributes
; WHY: modf writes through its pointer.
declare float @modff(float, ptr)

define float @src(float %x, ptr %p) {
  %r = call float @modff(float %x, ptr %p)
  ret float %r
}

define float @tgt(float %x, ptr %p) {
  %r = call float @modff(float %x, ptr %p) memory(none)
  ret float %r
}
