; EXPECT: invalid
; KIND: value
; WHY: A half stops counting at 2048, and the converted integer does not.

define half @src(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi half [ 0.0, %entry ], [ %new, %loop ]
  %new = fadd half %acc, 1.0
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret half %new
}

define half @tgt(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %new = sitofp i32 %next to half
  ret half %new
}
