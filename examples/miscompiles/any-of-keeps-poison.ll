; EXPECT: invalid
; KIND: value
; WHY: A later match overwrites poison in the source, but not in a lane of the target.

define i32 @src(ptr noundef %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi i32 [ 3, %entry ], [ %new, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %big = fcmp ogt float %v, 5.0
  %new = select i1 %big, i32 7, i32 %old
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 2
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %new
}

define i32 @tgt(ptr noundef %x) {
entry:
  br label %vector.ph
vector.ph:
  br label %vector.body
vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <2 x i1> [ zeroinitializer, %vector.ph ], [ %2, %vector.body ]
  %0 = getelementptr inbounds float, ptr %x, i64 %index
  %wide.load = load <2 x float>, ptr %0, align 4
  %1 = fcmp ogt <2 x float> %wide.load, splat (float 5.000000e+00)
  %2 = or <2 x i1> %vec.phi, %1
  %index.next = add nuw i64 %index, 2
  br i1 true, label %middle.block, label %vector.body
middle.block:
  %3 = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %2)
  %4 = freeze i1 %3
  %rdx.select = select i1 %4, i32 7, i32 3
  br label %exit
exit:
  ret i32 %rdx.select
}
