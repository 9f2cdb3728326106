; The noundef of a call in the reduction makes undefined behaviour of an overflow.
; MISS: ninf float @ => ninf noundef float @
; MISS: > %both) => > noundef %both)

declare float @llvm.vector.reduce.fmul.v2f32(float, <2 x float>)

define float @src(i64 noundef %n, i1 noundef %c, float noundef nofpclass(nan) %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi float [ 1.0, %entry ], [ %new, %loop ]
  %part = fmul reassoc ninf float %old, 2.0
  %new = fmul reassoc ninf float %part, 3.0
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %both = insertelement <2 x float> splat (float 1.0), float %new, i32 0
  %r = call reassoc ninf float @llvm.vector.reduce.fmul.v2f32(float 5.0, <2 x float> %both)
  ret float %r
}

define float @tgt(i64 noundef %n, i1 noundef %c, float noundef nofpclass(nan) %b) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi float [ 1.0, %entry ], [ %new, %loop ]
  %part = fmul reassoc ninf float %old, 3.0
  %new = fmul reassoc ninf float %part, 2.0
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %both = insertelement <2 x float> splat (float 1.0), float %new, i32 0
  %r = call reassoc ninf float @llvm.vector.reduce.fmul.v2f32(float 5.0, <2 x float> %both)
  ret float %r
}
