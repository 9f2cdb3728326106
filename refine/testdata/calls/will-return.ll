; EXPECT: valid
; WHY: The division is always reached.

declare void @use(float) willreturn nounwind

define i32 @src(float %x, i32 %n) {
  call void @use(float %x)
  %q = udiv i32 1, %n
  ret i32 %q
}

define i32 @tgt(float %x, i32 %n) {
  %q = udiv i32 1, %n
  call void @use(float %x)
  ret i32 %q
}
