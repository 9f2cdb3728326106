; EXPECT: unsupported
; REASON: an alias scope that covers more iterations in the target
; WHY: Accesses of different iterations may overlap in the source.

define void @src_ic_scope_decl(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %a, !alias.scope !13
  store i32 %v, ptr %b, !noalias !13
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @tgt_ic_scope_decl(ptr %p, ptr %q, i64 %n) {
e:
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %a, !alias.scope !13
  store i32 %v, ptr %b, !noalias !13
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @src_ic_scope_decl_dropped(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  call void @llvm.experimental.noalias.scope.decl(metadata !13)
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %a, !alias.scope !13
  store i32 %v, ptr %b, !noalias !13
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

define void @tgt_ic_scope_decl_dropped(ptr %p, ptr %q, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = getelementptr i32, ptr %p, i64 %i
  %b = getelementptr i32, ptr %q, i64 %i
  %v = load i32, ptr %a, !alias.scope !13
  store i32 %v, ptr %b, !noalias !13
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x
x:
  ret void
}

declare void @llvm.experimental.noalias.scope.decl(metadata)
!13 = !{!11}
!11 = distinct !{!11, !10}
!10 = distinct !{!10}
