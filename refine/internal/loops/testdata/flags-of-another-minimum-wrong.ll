; The flags of one minimum do not license the other, which must pass a NaN by.

define float @src(ptr %x, ptr noalias %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %fast = phi float [ 1.0, %entry ], [ %faster, %loop ]
  %exact = phi float [ 1.0, %entry ], [ %exacter, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p, align 4
  %faster = call nnan nsz float @llvm.minnum.f32(float %fast, float %v)
  %w = fneg float %v
  %exacter = call float @llvm.minimumnum.f32(float %exact, float %w)
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 4000
  br i1 %done, label %exit, label %loop
exit:
  store float %exacter, ptr %out
  ret float %faster
}

define float @tgt(ptr %x, ptr noalias %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %fast = phi <2 x float> [ splat (float 1.0), %entry ], [ %faster, %loop ]
  %exact = phi <2 x float> [ splat (float 1.0), %entry ], [ %exacter, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load <2 x float>, ptr %p, align 4
  %faster = call nnan nsz <2 x float> @llvm.minnum.v2f32(<2 x float> %fast, <2 x float> %v)
  %w = fneg <2 x float> %v
  %exacter = call nnan nsz <2 x float> @llvm.minimumnum.v2f32(<2 x float> %exact, <2 x float> %w)
  %next = add nuw i64 %i, 2
  %done = icmp eq i64 %next, 4000
  br i1 %done, label %exit, label %loop
exit:
  %least = call nnan nsz float @llvm.vector.reduce.fmin.v2f32(<2 x float> %faster)
  %other = call nnan nsz float @llvm.vector.reduce.fmin.v2f32(<2 x float> %exacter)
  store float %other, ptr %out
  ret float %least
}
