; EXPECT: invalid
; KIND: poison
; WHY: A later match overwrites poison in the source, but not in another lane of the target.

define i64 @src(ptr noundef %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi i64 [ -1, %entry ], [ %new, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %big = fcmp ogt float %v, 5.0
  %new = select i1 %big, i64 %i, i64 %old
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 2
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %new
}

define i64 @tgt(ptr noundef %x) {
entry:
  br label %vector.ph
vector.ph:
  br label %vector.body
vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.ind = phi <2 x i64> [ <i64 0, i64 1>, %vector.ph ], [ %vec.ind.next, %vector.body ]
  %vec.phi = phi <2 x i64> [ splat (i64 -9223372036854775808), %vector.ph ], [ %2, %vector.body ]
  %0 = getelementptr inbounds float, ptr %x, i64 %index
  %wide.load = load <2 x float>, ptr %0, align 4
  %1 = fcmp ogt <2 x float> %wide.load, splat (float 5.000000e+00)
  %2 = select <2 x i1> %1, <2 x i64> %vec.ind, <2 x i64> %vec.phi
  %index.next = add nuw i64 %index, 2
  %vec.ind.next = add nuw nsw <2 x i64> %vec.ind, splat (i64 2)
  br i1 true, label %middle.block, label %vector.body
middle.block:
  %3 = call i64 @llvm.vector.reduce.smax.v2i64(<2 x i64> %2)
  %rdx.select.cmp = icmp ne i64 %3, -9223372036854775808
  %rdx.select = select i1 %rdx.select.cmp, i64 %3, i64 -1
  br label %exit
exit:
  ret i64 %rdx.select
}
