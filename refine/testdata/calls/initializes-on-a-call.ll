; EXPECT: unknown
; REASON: attribute initializes((0, 8))
; WHY: A call gains a promise about more bytes than its callee writes.

define i32 @src_init_site(ptr %p) {
  %r = call i32 @c(ptr %p)
  ret i32 %r
}

define i32 @tgt_init_site(ptr %p) {
  %r = call i32 @c(ptr initializes((0, 8)) %p)
  ret i32 %r
}

define i32 @c(ptr %p) {
  store i32 1, ptr %p
  ret i32 0
}
