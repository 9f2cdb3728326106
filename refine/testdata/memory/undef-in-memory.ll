; EXPECT: unknown
; FLAGS: --undef-inputs
; REASON: undef in the caller's memory
; WHY: Two uses of undef may differ.

define i32 @src_c_undef(ptr %p) {
  %v = load i32, ptr %p
  %r = mul i32 %v, 2
  ret i32 %r
}

define i32 @tgt_c_undef(ptr %p) {
  %v = load i32, ptr %p
  %r = add i32 %v, %v
  ret i32 %r
}

define i32 @src_c_undef2(ptr %p) {
  %v = load i32, ptr %p
  %r = shl i32 %v, 1
  ret i32 %r
}

define i32 @tgt_c_undef2(ptr %p) {
  %v = load i32, ptr %p
  %w = load i32, ptr %p
  %r = add i32 %v, %w
  ret i32 %r
}
