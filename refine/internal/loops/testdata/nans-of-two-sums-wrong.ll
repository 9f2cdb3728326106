; Two regrouped NaNs need not have the same sign.

declare float @llvm.copysign.f32(float, float)

define i1 @src(i64 noundef %n, float noundef %x, float noundef %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ 0.0, %entry ], [ %s1, %loop ]
  %t = phi float [ 1.0, %entry ], [ %t1, %loop ]
  %part = fadd reassoc float %s, %x
  %s1 = fadd reassoc float %part, %y
  %t1 = fadd reassoc float %t, %y
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %first = fcmp uno float %s1, 0.0
  %second = fcmp uno float %t1, 0.0
  %both = and i1 %first, %second
  %sign = call float @llvm.copysign.f32(float 1.0, float %s1)
  %other = call float @llvm.copysign.f32(float 1.0, float %s1)
  %differ = fcmp one float %sign, %other
  %r = and i1 %both, %differ
  ret i1 %r
}

define i1 @tgt(i64 noundef %n, float noundef %x, float noundef %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ 0.0, %entry ], [ %s1, %loop ]
  %t = phi float [ 1.0, %entry ], [ %t1, %loop ]
  %part = fadd reassoc float %s, %y
  %s1 = fadd reassoc float %part, %x
  %t1 = fadd reassoc float %t, %y
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %first = fcmp uno float %s1, 0.0
  %second = fcmp uno float %t1, 0.0
  %both = and i1 %first, %second
  %sign = call float @llvm.copysign.f32(float 1.0, float %s1)
  %other = call float @llvm.copysign.f32(float 1.0, float %t1)
  %differ = fcmp one float %sign, %other
  %r = and i1 %both, %differ
  ret i1 %r
}
