; EXPECT: unknown
; REASON: attribute writable
; WHY: The store on entry may break noalias.

define i32 @src_wr_gain(ptr noalias dereferenceable(8) %p, ptr %q) {
  store i32 1, ptr %p
  %v = load i32, ptr %q
  ret i32 %v
}

define i32 @tgt_wr_gain(ptr noalias writable dereferenceable(8) %p, ptr %q) {
  store i32 1, ptr %p
  %v = load i32, ptr %q
  ret i32 %v
}

define i64 @src_wr_more(ptr noalias writable dereferenceable(4) %p) {
  %v = load i64, ptr %p, align 1
  ret i64 %v
}

define i64 @tgt_wr_more(ptr noalias writable dereferenceable(8) %p) {
  %v = load i64, ptr %p, align 1
  ret i64 %v
}
