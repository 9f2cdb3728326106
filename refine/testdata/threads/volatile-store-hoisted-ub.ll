; EXPECT: invalid
; KIND: ub
; WHY: The LangRef forbids assuming that execution continues after a volatile store, so 1/0 may not be hoisted above it.
define i32 @src(ptr %p, i32 noundef %a) {
  store volatile float 0.0, ptr %p
  %r = udiv i32 1, %a
  ret i32 %r
}
define i32 @tgt(ptr %p, i32 noundef %a) {
  %r = udiv i32 1, %a
  store volatile float 0.0, ptr %p
  ret i32 %r
}
