; EXPECT: unknown
; REASON: another thread
; WHY: A weak cmpxchg need never fail.

define i1 @src_exchange(ptr %p) {
  %r = cmpxchg weak ptr %p, i32 0, i32 1 seq_cst seq_cst
  %done = extractvalue { i32, i1 } %r, 1
  ret i1 %done
}

define i1 @tgt_exchange(ptr %p) {
  %r = cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst
  %done = extractvalue { i32, i1 } %r, 1
  ret i1 %done
}
