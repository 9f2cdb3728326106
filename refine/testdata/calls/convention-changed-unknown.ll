; EXPECT: unknown
; REASON: the library function @strlen | @llvm.va_start.p0
; WHY: The callee is passed something else, or is taken for another function.

define i64 @src_drop_nobuiltin(ptr %p) {
  %r = call i64 @strlen(ptr %p) nobuiltin
  ret i64 %r
}

define i64 @tgt_drop_nobuiltin(ptr %p) {
  %r = call i64 @strlen(ptr %p)
  ret i64 %r
}

define void @src_vararg_value() {
  call void (i32, ...) @va(i32 1, i32 2)
  ret void
}

define void @tgt_vararg_value() {
  call void (i32, ...) @va(i32 1, i32 3)
  ret void
}

define void @src_vararg_dropped() {
  call void (i32, ...) @va(i32 1, double 2.0)
  ret void
}

define void @tgt_vararg_dropped() {
  call void (i32, ...) @va(i32 1)
  ret void
}

define void @src_vararg_inlined(...) {
  call void (i32, ...) @va(i32 1, i32 2)
  ret void
}

define void @tgt_vararg_inlined(...) {
  %l = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %l)
  call void @up(ptr %l)
  ret void
}

define void @va(i32 %n, ...) {
  %l = alloca [24 x i8], align 8
  call void @llvm.va_start.p0(ptr %l)
  call void @up(ptr %l)
  ret void
}

declare void @up(ptr)
declare i64 @strlen(ptr)
declare void @llvm.va_start.p0(ptr)
