; EXPECT: unknown
; REASON: what another thread does
; WHY: Memory may be another thread's before an acquire, and after a release.

define i32 @src_load_past_release(ptr %p, ptr %f) {
  %v = load i32, ptr @g
  store atomic i32 1, ptr @h release, align 4
  ret i32 %v
}

define i32 @tgt_load_past_release(ptr %p, ptr %f) {
  store atomic i32 1, ptr @h release, align 4
  %v = load i32, ptr @g
  ret i32 %v
}

define i32 @src_load_past_seq_cst_store() {
  %v = load i32, ptr @g
  store atomic i32 1, ptr @h seq_cst, align 4
  ret i32 %v
}

define i32 @tgt_load_past_seq_cst_store() {
  store atomic i32 1, ptr @h seq_cst, align 4
  %v = load i32, ptr @g
  ret i32 %v
}

define void @src_store_again_after_release() {
  store i32 1, ptr @g
  fence release
  ret void
}

define void @tgt_store_again_after_release() {
  store i32 1, ptr @g
  fence release
  store i32 1, ptr @g
  ret void
}

define void @src_extra_store_above_acquire() {
  fence acquire
  store i32 1, ptr @g
  ret void
}

define void @tgt_extra_store_above_acquire() {
  store i32 5, ptr @g
  fence acquire
  store i32 1, ptr @g
  ret void
}

@g = global i32 0
@h = global i32 0
