; EXPECT: invalid
; KIND: value
; WHY: A later match overwrites poison in the source, but not in a lane of the target.

define i32 @src(ptr noundef %x, i64 noundef %n) {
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
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %new
}

define i32 @tgt(ptr noundef %x, i64 noundef %n) {
entry:
  %min.iters.check = icmp ult i64 %n, 2
  br i1 %min.iters.check, label %scalar.ph, label %vector.ph
vector.ph:
  %n.mod.vf = urem i64 %n, 2
  %n.vec = sub i64 %n, %n.mod.vf
  br label %vector.body
vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <2 x i1> [ zeroinitializer, %vector.ph ], [ %2, %vector.body ]
  %0 = getelementptr inbounds float, ptr %x, i64 %index
  %wide.load = load <2 x float>, ptr %0, align 4
  %1 = fcmp ogt <2 x float> %wide.load, splat (float 5.000000e+00)
  %2 = or <2 x i1> %vec.phi, %1
  %index.next = add nuw i64 %index, 2
  %3 = icmp eq i64 %index.next, %n.vec
  br i1 %3, label %middle.block, label %vector.body
middle.block:
  %4 = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %2)
  %5 = freeze i1 %4
  %rdx.select = select i1 %5, i32 7, i32 3
  %cmp.n = icmp eq i64 %n, %n.vec
  br i1 %cmp.n, label %exit, label %scalar.ph
scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %entry ]
  %bc.merge.rdx = phi i32 [ %rdx.select, %middle.block ], [ 3, %entry ]
  br label %loop
loop:
  %i = phi i64 [ %bc.resume.val, %scalar.ph ], [ %next, %loop ]
  %old = phi i32 [ %bc.merge.rdx, %scalar.ph ], [ %new, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p, align 4
  %big = fcmp ogt float %v, 5.000000e+00
  %new = select i1 %big, i32 7, i32 %old
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %new.lcssa = phi i32 [ %new, %loop ], [ %rdx.select, %middle.block ]
  ret i32 %new.lcssa
}
