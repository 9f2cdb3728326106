; If no element is large, the source returns its start as it is, even a NaN or an infinity.
; MISS: call reassoc => call reassoc nnan
; MISS: call reassoc => call reassoc ninf

define float @src(float %a, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ %a, %entry ], [ %s1, %loop ]
  %e = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %e
  %big = fcmp ogt float %x, 1.0
  %t = fadd fast float %s, %x
  %s1 = select i1 %big, float %t, float %s
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, 4000
  br i1 %done, label %exit, label %loop
exit:
  ret float %s1
}

define float @tgt(float %a, ptr %p) {
entry:
  %first = insertelement <2 x float> zeroinitializer, float %a, i64 0
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi <2 x float> [ %first, %entry ], [ %s1, %loop ]
  %e = getelementptr inbounds float, ptr %p, i64 %i
  %x = load <2 x float>, ptr %e, align 4
  %big = fcmp ogt <2 x float> %x, splat (float 1.0)
  %t = fadd reassoc <2 x float> %s, %x
  %s1 = select <2 x i1> %big, <2 x float> %t, <2 x float> %s
  %next = add nuw nsw i64 %i, 2
  %done = icmp eq i64 %next, 4000
  br i1 %done, label %exit, label %loop
exit:
  %r = call reassoc float @llvm.vector.reduce.fadd.v2f32(float 0.0, <2 x float> %s1)
  ret float %r
}
