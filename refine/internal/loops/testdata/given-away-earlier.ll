; From the second iteration on, @peek may write the local, and through the copy of the argument.
; MISS: %sum, %x => %sum, 1.0
; MISS: ptr %p) => ptr readonly %p)

@first = global ptr null
@second = global ptr null

declare void @peek()

define float @src(i64 %n, ptr %p) {
entry:
  %local = alloca float
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  store float 1.0, ptr %local
  call void @peek()
  %x = load float, ptr %local
  %more = fadd float %sum, %x
  store ptr %local, ptr @first
  store ptr %p, ptr @second
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}

define float @tgt(i64 %n, ptr %p) {
entry:
  %local = alloca float
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  store float 1.0, ptr %local
  call void @peek()
  %x = load float, ptr %local
  %more = fadd float %sum, %x
  store ptr %local, ptr @first
  store ptr %p, ptr @second
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret float %more
}
