; A regrouped sum keeps the promises of its calls.
; MISS: call reassoc float => call reassoc noundef float
; MISS: call reassoc float => call reassoc nofpclass(pnorm) float

define float @src(ptr %p, i32 noundef %pairs) {
entry:
  %wide = zext i32 %pairs to i64
  %rest = shl i64 %wide, 1
  %n = add i64 %rest, 2
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ -0.0, %entry ], [ %more, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load float, ptr %at
  %more = fadd reassoc float %sum, %x
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret float %more
}

define float @tgt(ptr %p, i32 noundef %pairs) {
entry:
  %wide = zext i32 %pairs to i64
  %rest = shl i64 %wide, 1
  %n = add i64 %rest, 2
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %parts = phi <2 x float> [ splat (float -0.0), %entry ], [ %more, %loop ]
  %at = getelementptr inbounds float, ptr %p, i64 %i
  %x = load <2 x float>, ptr %at, align 4
  %more = fadd reassoc <2 x float> %parts, %x
  %next = add i64 %i, 2
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  %sum = call reassoc float @llvm.vector.reduce.fadd.v2f32(float -0.0, <2 x float> %more)
  ret float %sum
}
