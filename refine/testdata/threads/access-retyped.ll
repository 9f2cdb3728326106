; EXPECT: unknown
; REASON: a volatile or atomic access that changes its type
; WHY: The same bytes are read as another type, which is no counterexample.

define i32 @src_at_type(ptr %p) {
  %x = load atomic float, ptr %p monotonic, align 4
  %a = bitcast float %x to i32
  ret i32 %a
}

define i32 @tgt_at_type(ptr %p) {
  %a = load atomic i32, ptr %p monotonic, align 4
  ret i32 %a
}
