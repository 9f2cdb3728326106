; Unrolled twice, with the odd iteration before the loop.
; MISS: icmp ne i32 %low, 0 => icmp eq i32 %low, 0
; MISS: fmul float %u0, 3.0 => fmul float %u0, 2.0
; MISS: [ %x1, %first ] => [ %x, %first ]
; MISS: icmp eq i32 %n, 1 => icmp ult i32 %n, 3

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
  br i1 %none, label %exit, label %some
some:
  %low = and i32 %n, 1
  %odd = icmp ne i32 %low, 0
  br i1 %odd, label %first, label %even
first:
  %u0 = load float, ptr %x
  %r0 = fmul float %u0, 3.0
  store float %r0, ptr %x
  %x1 = getelementptr inbounds float, ptr %x, i64 1
  br label %even
even:
  %i0 = phi i32 [ 0, %some ], [ 1, %first ]
  %p0 = phi ptr [ %x, %some ], [ %x1, %first ]
  %one = icmp eq i32 %n, 1
  br i1 %one, label %exit, label %loop
loop:
  %i = phi i32 [ %i0, %even ], [ %next, %loop ]
  %p = phi ptr [ %p0, %even ], [ %q2, %loop ]
  %u = load float, ptr %p
  %r = fmul float %u, 3.0
  store float %r, ptr %p
  %q = getelementptr inbounds float, ptr %p, i64 1
  %u2 = load float, ptr %q
  %r2 = fmul float %u2, 3.0
  store float %r2, ptr %q
  %q2 = getelementptr inbounds float, ptr %q, i64 1
  %next = add nuw i32 %i, 2
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
