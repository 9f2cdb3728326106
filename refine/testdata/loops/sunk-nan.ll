; EXPECT: invalid
; KIND: call
; WHY: One NaN is made before the loop, but the target makes one in each iteration.

declare void @use(float)

define float @src(float %x, i32 %n) {
entry:
  %m = fmul float %x, %x
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  call void @use(float %m)
  %new = fadd float %acc, 0.0
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float 0.0
}

define float @tgt(float %x, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %acc = phi float [ 0.0, %entry ], [ %new, %loop ]
  %m = fmul float %x, %x
  call void @use(float %m)
  %new = fadd float %acc, 0.0
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float 0.0
}
