; EXPECT: invalid
; FLAGS: --disable-poison-input
; KIND: attributes | ub
; WHY: The target writes bytes to which a noalias argument may lead, or that are read-only.

define i32 @src_na_scratch(ptr noalias %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt_na_scratch(ptr noalias %p) {
  %t = load i32, ptr @g
  store i32 5, ptr @g
  %v = load i32, ptr %p
  store i32 %t, ptr @g
  ret i32 %v
}

define i32 @src_na_scratch2(ptr noalias %p, i1 %c) {
  %v = load i32, ptr %p
  br i1 %c, label %x, label %y
x:
  store i32 %v, ptr @g
  br label %y
y:
  ret i32 %v
}

define i32 @tgt_na_scratch2(ptr noalias %p, i1 %c) {
  %v = load i32, ptr %p
  %o = load i32, ptr @g
  %s = select i1 %c, i32 %v, i32 %o
  store i32 %s, ptr @g
  ret i32 %v
}

define i32 @src_wr_beyond(ptr noalias writable dereferenceable(4) %p, ptr %q) {
  %g = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %g
  %w = load i32, ptr %q
  ret i32 %w
}

define i32 @tgt_wr_beyond(ptr noalias writable dereferenceable(4) %p, ptr %q) {
  %g = getelementptr i8, ptr %p, i64 4
  %v = load i32, ptr %g
  store i32 7, ptr %g
  %w = load i32, ptr %q
  store i32 %v, ptr %g
  ret i32 %w
}

define i32 @src_wr_bare(ptr writable %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt_wr_bare(ptr writable %p) {
  %v = load i32, ptr %p
  store i32 %v, ptr %p
  ret i32 %v
}

@g = global i32 0
