; A NaN that is made once may stand for one that is made in each iteration, but not the reverse.
; MISS: store float %once, ptr %p => store float %each, ptr %p

define void @src(ptr %y, float %x, i64 noundef %n) {
entry:
  %once = fmul float %x, %x
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds float, ptr %y, i64 %i
  %each = fmul float %x, %x
  store float %once, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(ptr %y, float %x, i64 noundef %n) {
entry:
  %once = fmul float %x, %x
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds float, ptr %y, i64 %i
  %each = fmul float %x, %x
  store float %once, ptr %p
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
