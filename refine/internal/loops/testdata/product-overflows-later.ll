; The last iteration may be the first to overflow, so only the source's own value may steer a branch.
; MISS: ogt float %old => ogt float %new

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
  %large = fcmp ogt float %old, 9.0
  br i1 %large, label %one, label %other
one:
  ret float %old
other:
  ret float %old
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
  %large = fcmp ogt float %old, 9.0
  br i1 %large, label %one, label %other
one:
  ret float %old
other:
  ret float %old
}
