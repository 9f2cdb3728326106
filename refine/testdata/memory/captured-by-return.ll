; EXPECT: invalid
; KIND: attributes
; WHY: To return a pointer captures it.

define ptr @src(ptr %p) {
  ret ptr %p
}

define ptr @tgt(ptr captures(none) %p) {
  ret ptr %p
}
