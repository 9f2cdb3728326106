; EXPECT: invalid
; KIND: value
; WHY: It reads the same float.

define float @src(ptr %p) {
  %a = ptrtoint ptr %p to i64
  %q = inttoptr i64 %a to ptr
  %v = load float, ptr %q
  ret float %v
}

define float @tgt(ptr %p) {
  ret float 0.0
}
