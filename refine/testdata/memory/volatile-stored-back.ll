; EXPECT: unknown
; REASON: a plain store of what a volatile load has read there
; WHY: LLVM takes the place to hold what was read.

define void @src_e_vol(ptr %p) {
  %v = load volatile i32, ptr %p
  store i32 %v, ptr %p
  ret void
}

define void @tgt_e_vol(ptr %p) {
  %v = load volatile i32, ptr %p
  ret void
}
