; A later row loads what an earlier one has stored, and no check guards the scopes.

define void @src(i64 %l, ptr %p) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  br label %prej
prej:
  br label %loopj
loopj:
  %j = phi i64 [0, %prej], [%j1, %latchj]
  %k = and i64 %j, 7
  %row = mul i64 %i, 8
  %o = add i64 %row, %k
  %e = getelementptr i32, ptr %p, i64 %o
  %g = getelementptr i32, ptr %e, i64 8000
  %u = load i32, ptr %e
  store i32 %u, ptr %g
  br label %latchj
latchj:
  %j1 = add i64 %j, 1
  %morej = icmp ult i64 %j1, %l
  br i1 %morej, label %loopj, label %exitj
exitj:
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, %l
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(i64 %l, ptr %p) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  br label %prej
prej:
  br label %loopj
loopj:
  %j = phi i64 [0, %prej], [%j1, %latchj]
  %k = and i64 %j, 7
  %row = mul i64 %i, 8
  %o = add i64 %row, %k
  %e = getelementptr i32, ptr %p, i64 %o
  %g = getelementptr i32, ptr %e, i64 8000
  %u = load i32, ptr %e, !alias.scope !13
  store i32 %u, ptr %g, !noalias !13
  br label %latchj
latchj:
  %j1 = add i64 %j, 1
  %morej = icmp ult i64 %j1, %l
  br i1 %morej, label %loopj, label %exitj
exitj:
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, %l
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

!13 = !{!11}
!11 = distinct !{!11, !10}
!10 = distinct !{!10}
