; EXPECT: unknown
; REASON: the target promises to return
; WHY: The second loop never ends if %l is odd.

define void @src(i1 %c, i64 %l) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, %l
  br i1 %more, label %loop, label %exit, !llvm.loop !20
exit:
  br label %a
a:
  %k = phi i64 [%l, %exit], [%k1, %a]
  %k1 = add i64 %k, 2
  %d = icmp ne i64 %k1, 6
  br i1 %d, label %a, label %b
b:
  ret void
}

define void @tgt(i1 %c, i64 %l) willreturn {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, %l
  br i1 %more, label %loop, label %exit, !llvm.loop !20
exit:
  br label %a
a:
  %k = phi i64 [%l, %exit], [%k1, %a]
  %k1 = add i64 %k, 2
  %d = icmp ne i64 %k1, 6
  br i1 %d, label %a, label %b
b:
  ret void
}

!20 = distinct !{!20, !21}
!21 = !{!"llvm.loop.mustprogress"}
