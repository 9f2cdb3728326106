; EXPECT: invalid
; KIND: value
; WHY: Without reassoc, a sum may not be kept in two lanes.

define float @src(ptr %x, i64 %count) {
entry:
  %half = lshr i64 %count, 1
  %n = shl i64 %half, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi float [ -0.0, %entry ], [ %new, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load float, ptr %p
  %new = fadd float %old, %v
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret float %new
}

define float @tgt(ptr %x, i64 %count) {
entry:
  %half = lshr i64 %count, 1
  %n = shl i64 %half, 1
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %old = phi <2 x float> [ splat (float -0.0), %entry ], [ %new, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %v = load <2 x float>, ptr %p, align 4
  %new = fadd <2 x float> %old, %v
  %next = add nuw i64 %i, 2
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %r = call float @llvm.vector.reduce.fadd.v2f32(float -0.0, <2 x float> %new)
  ret float %r
}
