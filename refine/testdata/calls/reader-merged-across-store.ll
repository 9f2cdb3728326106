; EXPECT: unknown
; REASON: an approximation of the memory that a call reads
; WHY: The callee may read what is stored.

declare float @peek() memory(read) nounwind willreturn

define float @src(ptr %p) {
  %a = call float @peek()
  store float 1.0, ptr %p
  %b = call float @peek()
  ret float %b
}

define float @tgt(ptr %p) {
  %a = call float @peek()
  store float 1.0, ptr %p
  ret float %a
}
