; EXPECT: valid
; WHY: A step forward within an object does not wrap.

define ptr @src(ptr %p, i64 %i) {
  %g = getelementptr inbounds float, ptr %p, i64 3
  ret ptr %g
}

define ptr @tgt(ptr %p, i64 %i) {
  %g = getelementptr inbounds nuw i8, ptr %p, i64 12
  ret ptr %g
}
