; EXPECT: unknown
; REASON: another thread
; WHY: An acquire orders more memory than the attributes of its function name.

define i32 @src() {
  %k = call i32 @o(ptr @g)
  %a = load i32, ptr @h
  ret i32 %a
}

define i32 @tgt() {
  %a = load i32, ptr @h
  %k = call i32 @o(ptr @g)
  ret i32 %a
}

define linkonce_odr i32 @o(ptr %p) memory(argmem: readwrite) nounwind willreturn {
  %k = load atomic i32, ptr %p acquire, align 4
  ret i32 %k
}
@g = global i32 0
@h = global i32 0
