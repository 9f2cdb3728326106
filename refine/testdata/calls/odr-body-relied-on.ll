; EXPECT: conditional
; WHY: Another copy of @k may store and return a value that this one has refined away.

define i32 @src_odr_result(ptr %p) {
  %r = call i32 @k(ptr %p)
  ret i32 %r
}

define i32 @tgt_odr_result(ptr %p) {
  %r = call i32 @k(ptr %p)
  ret i32 1
}

define linkonce_odr i32 @k(ptr %p) {
  store i32 1, ptr %p
  ret i32 1
}
