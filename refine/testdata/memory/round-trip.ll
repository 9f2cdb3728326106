; EXPECT: valid
; WHY: The new pointer is based on the old.

define float @src(ptr %p) {
  %a = ptrtoint ptr %p to i64
  %q = inttoptr i64 %a to ptr
  %v = load float, ptr %q
  ret float %v
}

define float @tgt(ptr %p) {
  %v = load float, ptr %p
  ret float %v
}
