; EXPECT: invalid
; KIND: value
; WHY: The padding counts.

define ptr @src(ptr %p) {
  %g = getelementptr { i8, double, [4 x half] }, ptr %p, i64 0, i32 2, i32 1
  ret ptr %g
}

define ptr @tgt(ptr %p) {
  %g = getelementptr i8, ptr %p, i64 11
  ret ptr %g
}
