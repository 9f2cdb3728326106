; EXPECT: unknown
; REASON: a hint for the vectorizer that its counterpart may lack
; WHY: Only the first loop of the source may be regrouped.

define float @src(float %a) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  %s = phi float [%a, %pre], [%s1, %latch]
  %s1 = fadd float %s, 1.5
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, 3
  br i1 %more, label %loop, label %exit, !llvm.loop !20
exit:
  br label %prej
prej:
  br label %loopj
loopj:
  %j = phi i64 [0, %prej], [%j1, %latchj]
  %t = phi float [%s1, %prej], [%t1, %latchj]
  %t1 = fmul float %t, 1.5
  br label %latchj
latchj:
  %j1 = add i64 %j, 1
  %morej = icmp ult i64 %j1, 3
  br i1 %morej, label %loopj, label %exitj
exitj:
  ret float %t1
}

define float @tgt(float %a) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  %s = phi float [%a, %pre], [%s1, %latch]
  %s1 = fadd float %s, 1.5
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, 3
  br i1 %more, label %loop, label %exit, !llvm.loop !20
exit:
  br label %prej
prej:
  br label %loopj
loopj:
  %j = phi i64 [0, %prej], [%j1, %latchj]
  %t = phi float [%s1, %prej], [%t1, %latchj]
  %t1 = fmul float %t, 1.5
  br label %latchj
latchj:
  %j1 = add i64 %j, 1
  %morej = icmp ult i64 %j1, 3
  br i1 %morej, label %loopj, label %exitj, !llvm.loop !23
exitj:
  ret float %t1
}

!20 = distinct !{!20, !21}
!21 = !{!"llvm.loop.vectorize.enable", i1 true}
!23 = distinct !{!23, !21}
