; EXPECT: unknown
; REASON: an approximation of the library function @puts, the library function @putchar
; WHY: LLVM knows what puts does, and the model does not.

declare i32 @puts(ptr)
declare i32 @putchar(i32)

define void @src(ptr %s) {
  %n = call i32 @puts(ptr %s)
  ret void
}

define void @tgt(ptr %s) {
  %n = call i32 @putchar(i32 10)
  ret void
}
