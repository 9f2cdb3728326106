; EXPECT: conditional
; WHY: The new store changes nothing, but another thread may be reading those bytes.
; FLAGS: --disable-poison-input

define void @src(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  %after = getelementptr inbounds i32, ptr %at, i64 1
  %x = load i32, ptr %after
  store i32 %x, ptr %at
  %next = add nuw i64 %i, 2
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %p, i64 %i
  %after = getelementptr inbounds i32, ptr %at, i64 1
  %x = load i32, ptr %after
  store i32 %x, ptr %at
  %same = xor i32 %x, 0
  store i32 %same, ptr %after
  %next = add nuw i64 %i, 2
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
