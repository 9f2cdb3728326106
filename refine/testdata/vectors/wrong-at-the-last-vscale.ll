; EXPECT: invalid
; KIND: value
; WHY: The range ends at 1024.

define i64 @src_mask() vscale_range(1,1024) {
  %v = call i64 @llvm.vscale.i64()
  ret i64 %v
}

define i64 @tgt_mask() vscale_range(1,1024) {
  %v = call i64 @llvm.vscale.i64()
  %k = and i64 %v, 1023
  ret i64 %k
}

declare i64 @llvm.vscale.i64()
