; EXPECT: unknown
; REASON: far apart
; WHY: The first store undoes the second, but only after 777,777 iterations.

define void @src(ptr %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = getelementptr inbounds float, ptr %p, i64 %i
  store float 1.0, ptr %x
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  br label %second
second:
  %j = phi i64 [ 0, %exit ], [ %after, %second ]
  %far = add nsw i64 %j, 777777
  %y = getelementptr inbounds float, ptr %p, i64 %far
  store float 2.0, ptr %y
  %after = add nuw i64 %j, 1
  %again = icmp ult i64 %after, %n
  br i1 %again, label %second, label %done
done:
  ret void
}

define void @tgt(ptr %p, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = getelementptr inbounds float, ptr %p, i64 %i
  store float 1.0, ptr %x
  %far = add nsw i64 %i, 777777
  %y = getelementptr inbounds float, ptr %p, i64 %far
  store float 2.0, ptr %y
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
