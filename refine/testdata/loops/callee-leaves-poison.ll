; EXPECT: conditional
; FLAGS: --disable-poison-input
; WHY: The callee stores poison if its sum overflows, and the switch covers only the inputs.

define i32 @src(ptr %p, i64 %l) {
  call void @gg(ptr %p, i64 %l)
  %r = load i32, ptr %p
  ret i32 %r
}

define i32 @tgt(ptr %p, i64 %l) {
  call void @gg(ptr %p, i64 %l)
  %r = load i32, ptr %p, !noundef !0
  ret i32 %r
}

define void @gg(ptr %p, i64 %l) {
  br label %prej
prej:
  br label %loopj
loopj:
  %j = phi i64 [0, %prej], [%j1, %latchj]
  %x = load i32, ptr %p
  %y = add nsw i32 %x, 1
  store i32 %y, ptr %p
  br label %latchj
latchj:
  %j1 = add i64 %j, 1
  %morej = icmp ult i64 %j1, %l
  br i1 %morej, label %loopj, label %exitj
exitj:
  ret void
}
!0 = !{}
