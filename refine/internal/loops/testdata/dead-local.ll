; The target's own local may be written, but not once an earlier iteration has ended its life.
; MISS: ptr %local => ptr %local | call void @llvm.lifetime.end.p0(ptr %local)

define void @src(i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @tgt(i64 %n) {
entry:
  %local = alloca [2 x float]
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  store float 1.0, ptr %local
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
