; The vector loop throws away an iteration that meets a NaN, and the scalar loop makes it again.
; MISS: select i1 %4, i64 %index, i64 %n.vec => select i1 %4, i64 %index.next, i64 %n.vec
; MISS: %11 = and i1 %cmp.n, %10 => %11 = and i1 %cmp.n, true
; MISS: fcmp uno <2 x float> %wide.load => fcmp false <2 x float> %wide.load

define float @src(ptr %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %more = call float @llvm.maxnum.f32(float %most, float %v)
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret float %more
}

define float @tgt(ptr %x, i64 %n) {
entry:
  %min.iters.check = icmp ult i64 %n, 2
  br i1 %min.iters.check, label %scalar.ph, label %vector.ph
vector.ph:
  %n.mod.vf = urem i64 %n, 2
  %n.vec = sub i64 %n, %n.mod.vf
  br label %vector.body
vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <2 x float> [ zeroinitializer, %vector.ph ], [ %1, %vector.body ]
  %0 = getelementptr inbounds float, ptr %x, i64 %index
  %wide.load = load <2 x float>, ptr %0, align 4
  %1 = call <2 x float> @llvm.maxnum.v2f32(<2 x float> %vec.phi, <2 x float> %wide.load)
  %index.next = add nuw i64 %index, 2
  %2 = fcmp uno <2 x float> %wide.load, %wide.load
  %3 = freeze <2 x i1> %2
  %4 = call i1 @llvm.vector.reduce.or.v2i1(<2 x i1> %3)
  %5 = icmp eq i64 %index.next, %n.vec
  %6 = or i1 %4, %5
  br i1 %6, label %middle.block, label %vector.body
middle.block:
  %7 = select i1 %4, <2 x float> %vec.phi, <2 x float> %1
  %8 = select i1 %4, i64 %index, i64 %n.vec
  %9 = call float @llvm.vector.reduce.fmax.v2f32(<2 x float> %7)
  %cmp.n = icmp eq i64 %n, %n.vec
  %10 = xor i1 %4, true
  %11 = and i1 %cmp.n, %10
  br i1 %11, label %exit, label %scalar.ph
scalar.ph:
  %bc.resume.val = phi i64 [ %8, %middle.block ], [ 0, %entry ]
  %bc.merge.rdx = phi float [ %9, %middle.block ], [ 0.000000e+00, %entry ]
  br label %loop
loop:
  %i = phi i64 [ %bc.resume.val, %scalar.ph ], [ %next, %loop ]
  %most = phi float [ %bc.merge.rdx, %scalar.ph ], [ %more, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %more = call float @llvm.maxnum.f32(float %most, float %v)
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %more.lcssa = phi float [ %more, %loop ], [ %9, %middle.block ]
  ret float %more.lcssa
}
