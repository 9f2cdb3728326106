; EXPECT: invalid
; KIND: ub
; WHY: Only four bytes are known.

define ptr @src(ptr dereferenceable(4) %p, ptr %q) {
  ret ptr %p
}

define dereferenceable(8) ptr @tgt(ptr dereferenceable(4) %p, ptr %q) {
  ret ptr %p
}
