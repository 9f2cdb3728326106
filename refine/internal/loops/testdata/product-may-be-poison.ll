; The product overflows, and ninf then makes it poison.
; MISS: freeze float %new => select i1 true, float %new, float %new

define float @src(ptr %p, ptr %q, i64 noundef %n, i1 noundef %c, float noundef %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 1.0, %entry ], [ %new, %loop ]
  %part = fmul reassoc ninf float %acc, 3.0
  %new = fmul reassoc ninf float %part, 5.0
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = freeze float %new
  ret float %r
}

define float @tgt(ptr %p, ptr %q, i64 noundef %n, i1 noundef %c, float noundef %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 1.0, %entry ], [ %new, %loop ]
  %part = fmul reassoc ninf float %acc, 5.0
  %new = fmul reassoc ninf float %part, 3.0
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = freeze float %new
  ret float %r
}
