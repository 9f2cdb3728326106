; EXPECT: invalid
; KIND: poison
; WHY: The index may be negative.

define ptr @src(ptr %p, i64 %i) {
  %g = getelementptr inbounds float, ptr %p, i64 %i
  ret ptr %g
}

define ptr @tgt(ptr %p, i64 %i) {
  %g = getelementptr inbounds nuw float, ptr %p, i64 %i
  ret ptr %g
}
