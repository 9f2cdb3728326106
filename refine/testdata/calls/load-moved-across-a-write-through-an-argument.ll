; EXPECT: invalid
; KIND: value | poison

define i32 @src(ptr %p, ptr %q) {
  call void @k(ptr %q)
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @tgt(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  call void @k(ptr %q)
  ret i32 %v
}

declare void @k(ptr) memory(argmem: write) willreturn nounwind
