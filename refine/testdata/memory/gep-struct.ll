; EXPECT: valid
; WHY: The double is aligned.

define ptr @src(ptr %p) {
  %g = getelementptr { i8, double, [4 x half] }, ptr %p, i64 0, i32 2, i32 1
  ret ptr %g
}

define ptr @tgt(ptr %p) {
  %g = getelementptr i8, ptr %p, i64 18
  ret ptr %g
}
