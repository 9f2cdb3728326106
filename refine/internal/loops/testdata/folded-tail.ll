; A vector loop that masks the lanes past the end.
; MISS: (i64 %index, i64 %count) => (i64 %on, i64 %count)
; MISS: <4 x i1> %mask, <4 x float> poison => <4 x i1> splat (i1 true), <4 x float> poison
; MISS: add i64 %count, 3 => add i64 %count, 2

define void @src(ptr %x, i32 noundef %n) {
entry:
  %none = icmp eq i32 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %p = phi ptr [ %x, %entry ], [ %q, %loop ]
  %u = load float, ptr %p
  %r = fmul float %u, 3.0
  store float %r, ptr %p
  %q = getelementptr inbounds float, ptr %p, i64 1
  %next = add nuw i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(ptr %x, i32 noundef %n) {
entry:
  %none = icmp eq i32 %n, 0
  %count = zext i32 %n to i64
  %more = add i64 %count, 3
  %whole = and i64 %more, -4
  br i1 %none, label %exit, label %wide
wide:
  %index = phi i64 [ 0, %entry ], [ %on, %wide ]
  %on = add i64 %index, 4
  %mask = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i64(i64 %index, i64 %count)
  %p = getelementptr float, ptr %x, i64 %index
  %v = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 4 %p, <4 x i1> %mask, <4 x float> poison)
  %w = fmul <4 x float> %v, splat (float 3.0)
  call void @llvm.masked.store.v4f32.p0(<4 x float> %w, ptr align 4 %p, <4 x i1> %mask)
  %full = icmp eq i64 %on, %whole
  br i1 %full, label %exit, label %wide
exit:
  ret void
}
