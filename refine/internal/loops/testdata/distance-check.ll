; A vector loop behind a check of the distance between two arrays, with a negated operand.
; MISS: %gap, 16 => %gap, 12
; MISS: sub i64 %to, %from => sub i64 %from, %to
; MISS: %whole = and i64 %n, -4 => %whole = and i64 %n, -2
; MISS: fsub <4 x float> splat (float 1.0), %v => fsub <4 x float> %v, splat (float 1.0)

define void @src(ptr captures(none) %y, ptr captures(none) %x, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %q = getelementptr inbounds float, ptr %y, i64 %i
  %u = load float, ptr %p
  %r = fsub float 1.0, %u
  store float %r, ptr %q
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(ptr captures(none) %y, ptr captures(none) %x, i64 %n) {
entry:
  %to = ptrtoint ptr %y to i64
  %from = ptrtoint ptr %x to i64
  %gap = sub i64 %to, %from
  %near = icmp ult i64 %gap, 16
  %few = icmp ult i64 %n, 4
  %plain = or i1 %near, %few
  %whole = and i64 %n, -4
  br i1 %plain, label %loop, label %wide
wide:
  %index = phi i64 [ 0, %entry ], [ %on, %wide ]
  %vp = getelementptr inbounds float, ptr %x, i64 %index
  %vq = getelementptr inbounds float, ptr %y, i64 %index
  %v = load <4 x float>, ptr %vp, align 4
  %w = fsub <4 x float> splat (float 1.0), %v
  store <4 x float> %w, ptr %vq, align 4
  %on = add i64 %index, 4
  %full = icmp eq i64 %on, %whole
  br i1 %full, label %middle, label %wide
middle:
  %all = icmp eq i64 %whole, %n
  br i1 %all, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %whole, %middle ], [ %next, %loop ]
  %p = getelementptr inbounds float, ptr %x, i64 %i
  %q = getelementptr inbounds float, ptr %y, i64 %i
  %u = load float, ptr %p
  %r = fsub float 1.0, %u
  store float %r, ptr %q
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
