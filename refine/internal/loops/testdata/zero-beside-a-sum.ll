; The nsz of the additions does not reach a zero that takes the sum's place.
; MISS: float %new, float -0.0 => float %new, float 0.0
; MISS: select i1 => select nsz i1
; MISS: ret float %r => %z = fadd reassoc nsz float %r, 0.0 | ret float %z

define float @src(ptr %p, i1 noundef %c, float noundef %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %at
  %new = fadd reassoc nsz float %acc, %x
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  %r = select i1 %c, float %new, float -0.0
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
  %parts = fadd reassoc nsz <2 x float> %acc, %x
  %next = add nuw nsw i64 %i, 2
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  %new = call reassoc nsz float @llvm.vector.reduce.fadd.v2f32(float -0.0, <2 x float> %parts)
  %r = select i1 %c, float %new, float -0.0
  ret float %r
}

declare float @llvm.vector.reduce.fadd.v2f32(float, <2 x float>)
