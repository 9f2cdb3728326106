; EXPECT: valid
; WHY: Addresses count bytes.

define i64 @src(ptr %p) {
  %g = getelementptr double, ptr %p, i64 3
  %a = ptrtoint ptr %g to i64
  %b = ptrtoint ptr %p to i64
  %d = sub i64 %a, %b
  ret i64 %d
}

define i64 @tgt(ptr %p) {
  ret i64 24
}
