; From the second iteration on, the call may write through the pointer that was stored.

define void @src(ptr noalias %t, i64 %l) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  store i32 1, ptr %t
  call void @u()
  %u = load i32, ptr %t
  call void @ui(i32 %u)
  store ptr %t, ptr @G
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, %l
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(ptr noalias %t, i64 %l) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  store i32 1, ptr %t
  call void @u()
  %u = add i32 1, 0
  call void @ui(i32 %u)
  store ptr %t, ptr @G
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, %l
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @u()
declare void @ui(i32)
@G = global ptr null
