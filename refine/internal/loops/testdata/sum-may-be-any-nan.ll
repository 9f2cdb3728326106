; An addition may hand on a signalling NaN.
; MISS: ret float %r => ret float %new

define float @src(ptr %p, i1 noundef %c, float noundef %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %at
  %new = fadd reassoc float %acc, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  %r = call float @llvm.canonicalize.f32(float %new)
  ret float %r
}

define float @tgt(ptr %p, i1 noundef %c, float noundef %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %acc = phi <2 x float> [ <float 0.0, float -0.0>, %entry ], [ %parts, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load <2 x float>, ptr %at, align 4
  %parts = fadd reassoc <2 x float> %acc, %x
  %next = add nuw nsw i64 %i, 2
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  %new = call reassoc float @llvm.vector.reduce.fadd.v2f32(float -0.0, <2 x float> %parts)
  %r = call float @llvm.canonicalize.f32(float %new)
  ret float %r
}

declare float @llvm.vector.reduce.fadd.v2f32(float, <2 x float>)
declare float @llvm.canonicalize.f32(float)
