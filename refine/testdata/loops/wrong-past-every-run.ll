; EXPECT: unknown
; REASON: no run shows all that
; WHY: Neither the bound nor a run gets to the count at which the target differs.

define float @src(float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fadd float %acc, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}

define float @tgt(float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ %x, %entry ], [ %new, %loop ]
  %new = fadd float %acc, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %odd = icmp eq i32 %n, 1000000007
  %r = select i1 %odd, float %acc, float %new
  ret float %r
}
