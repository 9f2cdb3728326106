; EXPECT: unsupported
; REASON: an alias scope that covers more iterations in the target
; WHY: Each iteration loads what the one before has stored, which the target puts in one instance of the scope.

define void @src_once(ptr %p) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  %d = icmp eq i64 %i, 0
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  br i1 %d, label %first, label %body
first:
  br label %body
body:
  %e = getelementptr i32, ptr %p, i64 %i
  %g = getelementptr i32, ptr %e, i64 1
  %u = load i32, ptr %e, !alias.scope !13
  store i32 %u, ptr %g, !noalias !13
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, 3
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt_once(ptr %p) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  %d = icmp eq i64 %i, 0
  br i1 %d, label %first, label %body
first:
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  br label %body
body:
  %e = getelementptr i32, ptr %p, i64 %i
  %g = getelementptr i32, ptr %e, i64 1
  %u = load i32, ptr %e, !alias.scope !13
  store i32 %u, ptr %g, !noalias !13
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, 3
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @src_between(ptr %p) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  %e = getelementptr i32, ptr %p, i64 %i
  %g = getelementptr i32, ptr %e, i64 1
  %u = load i32, ptr %e, !alias.scope !13
  store i32 %u, ptr %g, !noalias !13
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, 3
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define void @tgt_between(ptr %p) {
  br label %pre
pre:
  br label %loop
loop:
  %i = phi i64 [0, %pre], [%i1, %latch]
  %e = getelementptr i32, ptr %p, i64 %i
  %g = getelementptr i32, ptr %e, i64 1
  %u = load i32, ptr %e, !alias.scope !13
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  store i32 %u, ptr %g, !noalias !13
  br label %latch
latch:
  %i1 = add i64 %i, 1
  %more = icmp ult i64 %i1, 3
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @llvm.experimental.noalias.scope.decl(metadata)
!13 = !{!11}
!11 = distinct !{!11, !10}
!10 = distinct !{!10}
