; EXPECT: unknown
; FLAGS: --disable-poison-input
; REASON: may be in a race
; WHY: Another thread may write those bytes, so that the load gives undef.

define i32 @src_speculated(ptr align 4 dereferenceable(4) %p) {
  ret i32 0
}

define i32 @tgt_speculated(ptr align 4 dereferenceable(4) %p) {
  %a = load i32, ptr %p, !noundef !0
  ret i32 0
}

!0 = !{}
