; EXPECT: conditional
; WHY: Read back as an integer, what the licence changes is a large difference.

define float @src(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load float, ptr %p
  %up = fadd reassoc nsz float %x, 1.0e8
  %down = fadd reassoc nsz float %up, -1.0e8
  store float %down, ptr %p
  %bits = load i32, ptr %p
  %scaled = sitofp i32 %bits to float
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, 3
  br i1 %again, label %loop, label %exit
exit:
  ret float %scaled
}

define float @tgt(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load float, ptr %p
  store float %x, ptr %p
  %bits = load i32, ptr %p
  %scaled = sitofp i32 %bits to float
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, 3
  br i1 %again, label %loop, label %exit
exit:
  ret float %scaled
}
