; EXPECT: valid
; WHY: Each arm of the select is read by itself: the local holds undef, and the argument what was stored.
define i32 @src(i1 %c, ptr %p) {
  %local = alloca i32
  store i32 7, ptr %p
  %q = select i1 %c, ptr %local, ptr %p
  %v = load i32, ptr %q
  ret i32 %v
}
define i32 @tgt(i1 %c, ptr %p) {
  store i32 7, ptr %p
  %v = select i1 %c, i32 undef, i32 7
  ret i32 %v
}
