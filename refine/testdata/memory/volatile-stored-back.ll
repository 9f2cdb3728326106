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

define void @src_after_an_identity(ptr %p) {
  %v = load volatile float, ptr %p
  %same = fdiv float %v, 1.0
  store float %same, ptr %p
  ret void
}

define void @tgt_after_an_identity(ptr %p) {
  %v = load volatile float, ptr %p
  ret void
}
