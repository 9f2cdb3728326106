; Where the loop is passed by, no addition makes poison of a NaN or an infinity that the sum starts with.
; MISS: %e = phi => %e = phi nnan
; MISS: %e = phi => %e = phi ninf

define float @src(ptr %x, float %first, i1 noundef %go) {
pre:
  br i1 %go, label %entry, label %end
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %least = phi float [ %first, %entry ], [ %less, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %less = fadd fast float %v, %least
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, 4000
  br i1 %done, label %exit, label %loop
exit:
  br label %end
end:
  %e = phi float [%first,%pre],[%less,%exit]
  ret float %e
}

define float @tgt(ptr %x, float %first, i1 noundef %go) {
pre:
  br i1 %go, label %entry, label %end
entry:
  %one = insertelement <4 x float> poison, float %first, i64 0
  %all = shufflevector <4 x float> %one, <4 x float> zeroinitializer, <4 x i32> <i32 0,i32 4,i32 4,i32 4>
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %lanes = phi <4 x float> [ %all, %entry ], [ %less, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load <4 x float>, ptr %p, align 4
  %less = fadd fast <4 x float> %v, %lanes
  %next = add nuw i64 %i, 4
  %done = icmp eq i64 %next, 4000
  br i1 %done, label %exit, label %loop
exit:
  %r = call fast float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %less)
  br label %end
end:
  %e = phi float [%first,%pre],[%r,%exit]
  ret float %e
}
