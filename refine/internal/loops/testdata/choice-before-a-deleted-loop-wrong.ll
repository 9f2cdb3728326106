; The loop ends whatever is frozen, and the source never returns 5.

define i8 @src() mustprogress {
entry:
  %wanted = freeze i1 poison
  br label %loop
loop:
  %x = phi i32 [ 2, %entry ], [ %half, %loop ]
  %half = lshr i32 %x, 1
  %bit = trunc i32 %half to i1
  %found = icmp eq i1 %bit, %wanted
  br i1 %found, label %exit, label %loop
exit:
  %result = zext i1 %wanted to i8
  ret i8 %result
}

define i8 @tgt() mustprogress {
  ret i8 5
}
