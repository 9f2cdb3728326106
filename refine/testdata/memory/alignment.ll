; EXPECT: valid
; WHY: The offset keeps eight bytes of the alignment.

define float @src(ptr align 16 %p) {
  %g = getelementptr i8, ptr %p, i64 8
  %v = load float, ptr %g, align 4
  ret float %v
}

define float @tgt(ptr align 16 %p) {
  %g = getelementptr i8, ptr %p, i64 8
  %v = load float, ptr %g, align 8
  ret float %v
}
