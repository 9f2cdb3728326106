; EXPECT: conditional
; WHY: Each thread freezes poison by itself, so the difference is zero only if all choose alike.

define i32 @src() {
  ret i32 0
}

define i32 @tgt() {
  %own = freeze i32 poison
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %own)
  %r = sub i32 %first, %own
  ret i32 %r
}
