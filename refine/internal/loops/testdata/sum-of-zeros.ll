; With no iteration the source adds two zeros, for which it may give +0 but not 1.
; MISS: [ 0.0, %entry ], [ %sum => [ 1.0, %entry ], [ %sum

define float @src(i64 noundef %n, float %x, float %y) {
entry:
  %some = icmp ne i64 %n, 0
  br i1 %some, label %loop, label %end
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ 0.0, %entry ], [ %s1, %loop ]
  %part = fadd reassoc nsz float %s, %x
  %s1 = fadd reassoc nsz float %part, %y
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  %all = phi float [ 0.0, %entry ], [ %s1, %loop ]
  %r = fadd reassoc nsz float %all, %all
  ret float %r
}

define float @tgt(i64 noundef %n, float %x, float %y) {
entry:
  %some = icmp ne i64 %n, 0
  br i1 %some, label %loop, label %end
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi float [ 0.0, %entry ], [ %s1, %loop ]
  %part = fadd reassoc nsz float %s, %y
  %s1 = fadd reassoc nsz float %part, %x
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %sum = fadd reassoc nsz float %s1, %s1
  br label %end
end:
  %r = phi float [ 0.0, %entry ], [ %sum, %exit ]
  ret float %r
}
