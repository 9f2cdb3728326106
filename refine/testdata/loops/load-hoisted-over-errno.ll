; EXPECT: conditional
; WHY: From the second iteration on, the load comes after a call that may have set errno.

declare float @sqrtf(float)

define float @src(i64 noundef %n, ptr %p, float %y) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = load float, ptr %p
  %root = call float @sqrtf(float %y)
  %more = fadd float %root, %x
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}

define float @tgt(i64 noundef %n, ptr %p, float %y) {
entry:
  %x = load float, ptr %p
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %root = call float @sqrtf(float %y)
  %more = fadd float %root, %x
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}
