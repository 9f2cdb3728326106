; EXPECT: unsupported
; REASON: another vscale_range

define i32 @src_callee_vscale2() {
  %r = call i32 @k()
  ret i32 %r
}

define i32 @tgt_callee_vscale2() {
  ret i32 1
}

define i32 @k() vscale_range(1,1) {
  %r = call i32 @llvm.vscale.i32()
  ret i32 %r
}
declare i32 @llvm.vscale.i32()
