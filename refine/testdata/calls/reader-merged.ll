; EXPECT: valid
; WHY: Nothing is written in between.

declare float @peek() memory(read) nounwind willreturn

define float @src(ptr %p) {
  store float 1.0, ptr %p
  %a = call float @peek()
  %b = call float @peek()
  ret float %b
}

define float @tgt(ptr %p) {
  store float 1.0, ptr %p
  %a = call float @peek()
  ret float %a
}
