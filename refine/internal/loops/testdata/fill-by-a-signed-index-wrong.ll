; From 2^31 on the index is negative, but the length of memset is unsigned.

define void @src(i32 noundef %n, ptr %x) {
entry:
  %any = icmp ne i32 %n, 0
  br i1 %any, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i8, ptr %x, i32 %i
  store i8 0, ptr %p
  %next = add i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(i32 noundef %n, ptr %x) {
  call void @llvm.memset.p0.i32(ptr %x, i8 0, i32 %n, i1 false)
  ret void
}
