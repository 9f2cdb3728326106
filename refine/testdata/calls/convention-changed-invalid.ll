; EXPECT: invalid
; KIND: call
; WHY: The callee is passed something else, or is taken for another function.

define i8 @src_ret_zeroext() {
  %r = call i8 @u8()
  ret i8 %r
}

define i8 @tgt_ret_zeroext() {
  %r = call zeroext i8 @u8()
  ret i8 %r
}

define i8 @src_ret_inreg() {
  %r = call i8 @u8()
  ret i8 %r
}

define i8 @tgt_ret_inreg() {
  %r = call inreg i8 @u8()
  ret i8 %r
}

define void @src_byval_align(ptr align 64 %p) {
  call void @up(ptr byval(i64) align 8 %p)
  ret void
}

define void @tgt_byval_align(ptr align 64 %p) {
  call void @up(ptr byval(i64) align 64 %p)
  ret void
}

define void @src_musttail_varargs(ptr %f, ...) {
  musttail call void (ptr, ...) %f(ptr %f, ...)
  ret void
}

define void @tgt_musttail_varargs(ptr %f, ...) {
  call void (ptr, ...) %f(ptr %f)
  ret void
}

declare void @up(ptr)
declare i8 @u8()
