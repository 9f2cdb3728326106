; EXPECT: invalid
; KIND: memory
; WHY: The loop never writes element 40, so the two freezes may differ.

define void @src(i64 %l, ptr %p) {
  %t = alloca [64 x i32]
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  %k = and i64 %i, 31
  %e = getelementptr i32, ptr %t, i64 %k
  store i32 1, ptr %e
  %g = getelementptr i32, ptr %t, i64 40
  %u = load i32, ptr %g
  %r = mul i32 %u, 2
  store i32 %r, ptr %p
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, %l
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(i64 %l, ptr %p) {
  %t = alloca [64 x i32]
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  %k = and i64 %i, 31
  %e = getelementptr i32, ptr %t, i64 %k
  store i32 1, ptr %e
  %g = getelementptr i32, ptr %t, i64 40
  %u = load i32, ptr %g
  %f = freeze i32 %u
  %h = freeze i32 %u
  %r = add i32 %f, %h
  store i32 %r, ptr %p
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, %l
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
