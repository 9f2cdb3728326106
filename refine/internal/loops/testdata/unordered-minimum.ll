; Each lane keeps a minimum of its own.
; MISS: reduce.fmin => reduce.fmax
; MISS: [ zeroinitializer, %vector.ph ] => [ <float 0.0, float -0.0>, %vector.ph ]
; MISS: llvm.minimumnum.v2f32 => llvm.minimum.v2f32
; MISS: (<2 x float> %1) => (<2 x float> %vec.phi)

define float @src(ptr %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %most = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %more = call float @llvm.minimumnum.f32(float %most, float %v)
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
  %1 = call <2 x float> @llvm.minimumnum.v2f32(<2 x float> %vec.phi, <2 x float> %wide.load)
  %index.next = add nuw i64 %index, 2
  %2 = icmp eq i64 %index.next, %n.vec
  br i1 %2, label %middle.block, label %vector.body
middle.block:
  %3 = call float @llvm.vector.reduce.fmin.v2f32(<2 x float> %1)
  %cmp.n = icmp eq i64 %n, %n.vec
  br i1 %cmp.n, label %exit, label %scalar.ph
scalar.ph:
  %bc.resume.val = phi i64 [ %n.vec, %middle.block ], [ 0, %entry ]
  %bc.merge.rdx = phi float [ %3, %middle.block ], [ 0.000000e+00, %entry ]
  br label %loop
loop:
  %i = phi i64 [ %bc.resume.val, %scalar.ph ], [ %next, %loop ]
  %most = phi float [ %bc.merge.rdx, %scalar.ph ], [ %more, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %more = call float @llvm.minimumnum.f32(float %most, float %v)
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %more.lcssa = phi float [ %more, %loop ], [ %3, %middle.block ]
  ret float %more.lcssa
}
