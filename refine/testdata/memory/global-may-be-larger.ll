; EXPECT: invalid
; KIND: value | poison
; WHY: The linker may append to it.

define i32 @src_gl_append() {
  %g = getelementptr i8, ptr @x, i64 4
  %v = load i32, ptr %g
  ret i32 %v
}

define i32 @tgt_gl_append() {
  %g = getelementptr i8, ptr @x, i64 4
  %v = load i32, ptr %g
  ret i32 1
}

@x = appending constant [1 x i32] [i32 1]
