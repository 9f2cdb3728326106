; EXPECT: unknown
; REASON: a volatile access outside its object | a local that a device
; WHY: A device may lie there, or hand a pointer back.

define i32 @src_vol_oob(i32 %x) {
  %g = getelementptr i8, ptr @g, i64 4096
  store volatile i32 1, ptr %g
  ret i32 %x
}

define i32 @tgt_vol_oob(i32 %x) {
  %g = getelementptr i8, ptr @g, i64 4096
  store volatile i32 1, ptr %g
  ret i32 0
}

define i8 @src_vol_glob(i64 %i) {
  %p = getelementptr i8, ptr @g, i64 %i
  %v = load volatile i8, ptr %p
  ret i8 %v
}

define i8 @tgt_vol_glob(i64 %i) {
  %p = getelementptr i8, ptr @g, i64 %i
  %v = load volatile i8, ptr %p
  %w = load i8, ptr %p
  ret i8 %v
}

define i32 @src_vol_ptr2() {
  %a = alloca i32
  store i32 1, ptr %a
  store volatile ptr %a, ptr @G
  %r = load volatile ptr, ptr @H
  store i32 2, ptr %r
  %v = load i32, ptr %a
  ret i32 %v
}

define i32 @tgt_vol_ptr2() {
  %a = alloca i32
  store i32 1, ptr %a
  store volatile ptr %a, ptr @G
  %r = load volatile ptr, ptr @H
  store i32 2, ptr %r
  %v = load i32, ptr %a
  ret i32 1
}

@g = global i32 0
@H = global ptr null
@G = global ptr null
