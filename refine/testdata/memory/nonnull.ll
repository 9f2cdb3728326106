; EXPECT: valid
; WHY: What can be read is not null.

define ptr @src(ptr dereferenceable(4) %p, ptr %q) {
  ret ptr %p
}

define nonnull ptr @tgt(ptr dereferenceable(4) %p, ptr %q) {
  ret ptr %p
}
