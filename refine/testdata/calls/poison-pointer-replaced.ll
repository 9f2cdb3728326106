; EXPECT: valid
; WHY: If the callee writes through its argument, the source is undefined.

define i32 @src(ptr %q) {
  call void @k(ptr poison)
  %v = load i32, ptr %q
  ret i32 %v
}

define i32 @tgt(ptr %q) {
  call void @k(ptr %q)
  %v = load i32, ptr %q
  ret i32 %v
}

declare void @k(ptr) memory(argmem: readwrite)
