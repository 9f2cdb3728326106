; EXPECT: invalid
; KIND: value
; WHY: A float has four bytes.

define ptr @src(ptr %p, i64 %i) {
  %g = getelementptr inbounds float, ptr %p, i64 3
  ret ptr %g
}

define ptr @tgt(ptr %p, i64 %i) {
  %g = getelementptr inbounds i8, ptr %p, i64 3
  ret ptr %g
}
