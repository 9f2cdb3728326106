; EXPECT: invalid
; KIND: attributes
; WHY: The division may be undefined.

define i32 @src(i32 %n) {
  %q = udiv i32 1, %n
  ret i32 %q
}

define i32 @tgt(i32 %n) speculatable {
  %q = udiv i32 1, %n
  ret i32 %q
}
