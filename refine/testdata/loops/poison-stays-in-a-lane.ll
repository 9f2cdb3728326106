; EXPECT: invalid
; KIND: poison
; WHY: The source forgets a poison condition once a later one holds, but its lane in the target does not.

define i1 @src(ptr %x, i64 %count) {
entry:
  %half = lshr i64 %count, 1
  %n = shl i64 %half, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi i1 [ false, %entry ], [ %new, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %c = fcmp ogt float %v, 0.0
  %new = select i1 %c, i1 true, i1 %old
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i1 %new
}

define i1 @tgt(ptr %x, i64 %count) {
entry:
  %half = lshr i64 %count, 1
  %n = shl i64 %half, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi <2 x i1> [ zeroinitializer, %entry ], [ %new, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load <2 x float>, ptr %p, align 4
  %c = fcmp ogt <2 x float> %v, zeroinitializer
  %new = or <2 x i1> %c, %old
  %next = add nuw i64 %i, 2
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %new)
  ret i1 %r
}
