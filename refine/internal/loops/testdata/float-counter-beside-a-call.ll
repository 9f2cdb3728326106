; A float that counts becomes an integer. The call may not return, so only induction gets to the end.
; MISS: i32 %next, 10000 => i32 %next, 10001
; MISS: i32 %next, 10000 => i32 %next, 9999
declare void @use(double)

define void @src() {
entry:
  br label %loop
loop:
  %x = phi double [ 0.0, %entry ], [ %next, %loop ]
  call void @use(double %x)
  %next = fadd double %x, 1.0
  %more = fcmp olt double %next, 10000.0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = sitofp i32 %i to double
  call void @use(double %x)
  %next = add nuw nsw i32 %i, 1
  %more = icmp ult i32 %next, 10000
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
