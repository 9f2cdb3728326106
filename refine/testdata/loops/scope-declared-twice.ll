; EXPECT: unsupported
; REASON: an alias scope that covers more iterations in the target
; WHY: Two copies of a body share one scope.

define void @src_scope_unrolled(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  %v = load i32, ptr %p, !alias.scope !13
  store i32 %v, ptr %q, !noalias !13
  call void @llvm.experimental.noalias.scope.decl(metadata !14)
  %w = load i32, ptr %q, !alias.scope !14
  store i32 %w, ptr %p, !noalias !14
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, 2
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @tgt_scope_unrolled(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  %v = load i32, ptr %p, !alias.scope !13
  store i32 %v, ptr %q, !noalias !13
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  %w = load i32, ptr %q, !alias.scope !13
  store i32 %w, ptr %p, !noalias !13
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, 2
  br i1 %c, label %l, label %x
x:
  ret void
}

declare void @llvm.experimental.noalias.scope.decl(metadata)
!13 = !{!11}
!14 = !{!12}
!11 = distinct !{!11, !10}
!12 = distinct !{!12, !10}
!10 = distinct !{!10}
