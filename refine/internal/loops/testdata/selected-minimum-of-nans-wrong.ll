; Without nnan, the source keeps a NaN that it starts with, and the target does not.

define float @src(ptr %x, float %first) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %least = phi float [ %first, %entry ], [ %less, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %below = fcmp olt float %v, %least
  %less = select nsz i1 %below, float %v, float %least
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 4000
  br i1 %done, label %exit, label %loop
exit:
  ret float %less
}

define float @tgt(ptr %x, float %first) {
entry:
  %one = insertelement <4 x float> poison, float %first, i64 0
  %all = shufflevector <4 x float> %one, <4 x float> poison, <4 x i32> zeroinitializer
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %lanes = phi <4 x float> [ %all, %entry ], [ %less, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load <4 x float>, ptr %p, align 4
  %above = fcmp oge <4 x float> %v, %lanes
  %less = select nsz <4 x i1> %above, <4 x float> %lanes, <4 x float> %v
  %next = add nuw i64 %i, 4
  %done = icmp eq i64 %next, 4000
  br i1 %done, label %exit, label %loop
exit:
  %r = call nsz float @llvm.vector.reduce.fmin.v4f32(<4 x float> %less)
  ret float %r
}
