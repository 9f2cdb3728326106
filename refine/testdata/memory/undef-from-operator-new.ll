; EXPECT: unknown
; REASON: undef in the caller's memory
; WHY: New memory holds undef, so the sum may be odd.

define i32 @src() {
  %p = call ptr @_Znwm(i64 4)
  %x = load i32, ptr %p
  %r = mul i32 %x, 2
  ret i32 %r
}

define i32 @tgt() {
  %p = call ptr @_Znwm(i64 4)
  %x = load i32, ptr %p
  %r = add i32 %x, %x
  ret i32 %r
}

declare ptr @_Znwm(i64)
