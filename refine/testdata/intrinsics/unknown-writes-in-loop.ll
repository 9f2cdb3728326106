; EXPECT: unknown
; REASON: @llvm.made.up
; WHY: An unknown intrinsic may write memory though it takes no pointer, so the load cannot leave the loop.

@g = external global i32

declare i32 @llvm.made.up(i32) nounwind willreturn

define i32 @src(i32 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = load i32, ptr @g
  %u = call i32 @llvm.made.up(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %v
}

define i32 @tgt(i32 noundef %n) {
entry:
  %v = load i32, ptr @g
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %u = call i32 @llvm.made.up(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %v
}
