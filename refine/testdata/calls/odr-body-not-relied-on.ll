; EXPECT: valid
; WHY: Any copy may be inlined, and a call that stays may run any copy.

define linkonce_odr i32 @k(ptr %p) {
  store i32 1, ptr %p
  ret i32 1
}

define i32 @src_inlined(ptr %p) {
  %r = call i32 @k(ptr %p)
  ret i32 %r
}

define i32 @tgt_inlined(ptr %p) {
  store i32 1, ptr %p
  ret i32 1
}

define i32 @src_kept(ptr %p) {
  %r = call i32 @k(ptr %p)
  %s = mul i32 %r, 2
  ret i32 %s
}

define i32 @tgt_kept(ptr %p) {
  %r = call i32 @k(ptr %p)
  %s = shl i32 %r, 1
  ret i32 %s
}
