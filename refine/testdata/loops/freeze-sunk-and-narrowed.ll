; EXPECT: invalid
; KIND: call
; WHY: The source passes one value in every iteration, and the target a new one in each.
declare void @use(i32)

define void @src(i32 %n) {
entry:
  %z = freeze i32 poison
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  call void @use(i32 %z)
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define void @tgt(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %m = freeze i8 poison
  %z = sext i8 %m to i32
  call void @use(i32 %z)
  %j = add i32 %i, 1
  %c = icmp ult i32 %j, %n
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
