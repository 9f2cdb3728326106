; No two iterations have their locals at one address.

define i1 @src(i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %before = phi i64 [ 0, %entry ], [ %address, %loop ]
  %local = alloca i32
  %address = ptrtoint ptr %local to i64
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %same = icmp eq i64 %address, %before
  ret i1 %same
}

define i1 @tgt(i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %before = phi i64 [ 0, %entry ], [ %address, %loop ]
  %local = alloca i32
  %address = ptrtoint ptr %local to i64
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  %same = icmp ugt i64 %n, 1
  ret i1 %same
}
