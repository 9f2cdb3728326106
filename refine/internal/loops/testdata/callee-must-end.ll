; A loop without effects may go if its own function is mustprogress.

define internal void @spin(i32 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 2
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @src(i32 %n) mustprogress {
  call void @spin(i32 %n)
  ret void
}

define void @tgt(i32 %n) mustprogress {
  ret void
}
