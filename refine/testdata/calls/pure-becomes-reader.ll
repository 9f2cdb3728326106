; EXPECT: unknown
; REASON: an approximation of a call to @rd that loses its attributes
; WHY: To lose an attribute is no fault.
declare float @rd(ptr) nounwind willreturn

define float @src(ptr noundef %p) {
  %r = call float @rd(ptr %p) memory(none)
  ret float %r
}

define float @tgt(ptr noundef %p) {
  %r = call float @rd(ptr %p) memory(read)
  ret float %r
}
