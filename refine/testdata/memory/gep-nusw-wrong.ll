; EXPECT: invalid
; KIND: poison
; WHY: The step may leave the object.

define ptr @src(ptr %p) {
  %g = getelementptr nusw float, ptr %p, i64 2
  ret ptr %g
}

define ptr @tgt(ptr %p) {
  %g = getelementptr inbounds float, ptr %p, i64 2
  ret ptr %g
}
