; EXPECT: unknown
; REASON: no run reaches the target's block
; WHY: The wrong store needs a vscale above 100.

define void @src(i64 %l, ptr %p) {
  %s = call i64 @llvm.vscale.i64()
  %d = icmp ult i64 %l, %s
  %e = icmp eq i64 %l, 100
  %k = and i1 %d, %e
  br i1 %k, label %thenk, label %fik
thenk:
  store i32 0, ptr %p
  br label %fik
fik:
  ret void
}

define void @tgt(i64 %l, ptr %p) {
  %s = call i64 @llvm.vscale.i64()
  %d = icmp ult i64 %l, %s
  %e = icmp eq i64 %l, 100
  %k = and i1 %d, %e
  br i1 %k, label %thenk, label %fik
thenk:
  store i32 1, ptr %p
  br label %fik
fik:
  ret void
}

declare i64 @llvm.vscale.i64()
