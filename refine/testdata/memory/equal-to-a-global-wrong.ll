; EXPECT: invalid
; KIND: ub
; WHY: Another object may start where the global ends.

define i32 @src_equal_globals_offset(ptr %p) {
  %e = getelementptr i8, ptr @g, i64 4
  %c = icmp eq ptr %p, %e
  br i1 %c, label %t, label %x
t:
  %v = load i32, ptr %p
  ret i32 %v
x:
  ret i32 0
}

define i32 @tgt_equal_globals_offset(ptr %p) {
  %e = getelementptr i8, ptr @g, i64 4
  %c = icmp eq ptr %p, %e
  br i1 %c, label %t, label %x
t:
  %v = load i32, ptr %e
  ret i32 %v
x:
  ret i32 0
}

@g = global i32 0
