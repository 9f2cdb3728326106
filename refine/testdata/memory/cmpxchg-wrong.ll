; EXPECT: invalid
; KIND: value
; WHY: It may not be.

define i1 @src(ptr %p, i32 %a, i32 %b) {
  %r = cmpxchg ptr %p, i32 %a, i32 %b seq_cst seq_cst
  %v = extractvalue { i32, i1 } %r, 0
  %c = icmp eq i32 %v, %a
  ret i1 %c
}

define i1 @tgt(ptr %p, i32 %a, i32 %b) {
  %r = cmpxchg ptr %p, i32 %a, i32 %b seq_cst seq_cst
  ret i1 true
}
