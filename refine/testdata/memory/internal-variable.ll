; EXPECT: unknown
; REASON: can lead to an internal variable | can reach an internal variable
; WHY: Nothing takes the address of the variable.

define i32 @src_int_glob(ptr %p) {
  store i32 1, ptr @x
  store i32 2, ptr %p
  %v = load i32, ptr @x
  ret i32 %v
}

define i32 @tgt_int_glob(ptr %p) {
  store i32 1, ptr @x
  store i32 2, ptr %p
  %v = load i32, ptr @x
  ret i32 1
}

define i32 @src_int_glob2() {
  store i32 1, ptr @x
  call void @k()
  %v = load i32, ptr @x
  ret i32 %v
}

define i32 @tgt_int_glob2() {
  store i32 1, ptr @x
  call void @k()
  %v = load i32, ptr @x
  ret i32 1
}

define i32 @src_int_glob3(ptr %p) {
  %q = load ptr, ptr %p
  store i32 1, ptr @x
  store i32 2, ptr %q
  %v = load i32, ptr @x
  ret i32 %v
}

define i32 @tgt_int_glob3(ptr %p) {
  %q = load ptr, ptr %p
  store i32 1, ptr @x
  store i32 2, ptr %q
  %v = load i32, ptr @x
  ret i32 1
}

@x = internal global i32 0
declare void @k() nocallback nosync
