; Infinity is neutral only under nnan, which does not reach %a.
; MISS: ret float %r => %m = call float @llvm.minnum.f32(float %r, float 0x7FF0000000000000) | ret float %m

define float @src(ptr %p, i1 noundef %c, float noundef %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %at
  %new = call nnan nsz float @llvm.minimum.f32(float %acc, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  %r = select i1 %c, float %new, float %a
  ret float %r
}

define float @tgt(ptr %p, i1 noundef %c, float noundef %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %acc = phi <2 x float> [ zeroinitializer, %entry ], [ %parts, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load <2 x float>, ptr %at, align 4
  %parts = call nnan nsz <2 x float> @llvm.minimum.v2f32(<2 x float> %acc, <2 x float> %x)
  %next = add nuw nsw i64 %i, 2
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  %new = call nnan nsz float @llvm.vector.reduce.fminimum.v2f32(<2 x float> %parts)
  %r = select i1 %c, float %new, float %a
  ret float %r
}

declare float @llvm.minnum.f32(float, float)
declare float @llvm.minimum.f32(float, float)
declare <2 x float> @llvm.minimum.v2f32(<2 x float>, <2 x float>)
declare float @llvm.vector.reduce.fminimum.v2f32(<2 x float>)
