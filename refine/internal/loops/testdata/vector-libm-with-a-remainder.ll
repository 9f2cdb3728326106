; The vector function sets no errno, though the remainder keeps the call that may.
; MISS: call nnan ninf <2 x float> @_ZGVbN2v_expf( => call nnan ninf <2 x float> @_ZGVbN2v_logf(
declare float @expf(float)
declare <2 x float> @_ZGVbN2v_expf(<2 x float>)
declare <2 x float> @_ZGVbN2v_logf(<2 x float>)

define void @src(ptr %x) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %a = load float, ptr %p, align 4
  %r = call nnan ninf float @expf(float %a)
  store float %r, ptr %p, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 101
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt(ptr %x) {
entry:
  br label %wide
wide:
  %index = phi i64 [ 0, %entry ], [ %index.next, %wide ]
  %q = getelementptr inbounds float, ptr %x, i64 %index
  %v = load <2 x float>, ptr %q, align 4
  %w = call nnan ninf <2 x float> @_ZGVbN2v_expf(<2 x float> %v)
  store <2 x float> %w, ptr %q, align 4
  %index.next = add nuw i64 %index, 2
  %again = icmp ne i64 %index.next, 100
  br i1 %again, label %wide, label %loop
loop:
  %i = phi i64 [ 100, %wide ], [ %next, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %a = load float, ptr %p, align 4
  %r = call nnan ninf float @expf(float %a)
  store float %r, ptr %p, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp ne i64 %next, 101
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
