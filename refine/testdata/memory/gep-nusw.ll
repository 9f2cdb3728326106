; EXPECT: valid
; WHY: A positive step that has no signed wrap has no unsigned one.

define ptr @src(ptr %p) {
  %g = getelementptr nusw float, ptr %p, i64 2
  ret ptr %g
}

define ptr @tgt(ptr %p) {
  %g = getelementptr nuw i8, ptr %p, i64 8
  ret ptr %g
}
