; EXPECT: unknown
; REASON: may never end
; WHY: If %n is odd, only the target comes to the store, whose pointer may be null.

define void @src_store(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 2
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  store i32 1, ptr %p
  ret void
}

define void @tgt_store(ptr %p, i64 %n) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 2
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
