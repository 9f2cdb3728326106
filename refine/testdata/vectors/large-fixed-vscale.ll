; EXPECT: valid
; WHY: The range leaves vscale one value.

define i32 @src_vs() vscale_range(8192,8192) {
  %r = call i32 @llvm.vscale.i32()
  ret i32 %r
}

define i32 @tgt_vs() vscale_range(8192,8192) {
  ret i32 8192
}
