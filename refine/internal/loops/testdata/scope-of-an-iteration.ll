; A scope that is declared in the first iteration alone covers them all.
; MISS: call void @llvm.experimental.noalias.scope.decl(metadata !2) => %first = icmp eq i64 %i, 0 | br i1 %first, label %once, label %body | once: | call void @llvm.experimental.noalias.scope.decl(metadata !2)

define void @src(i64 noundef %n, ptr %from, ptr %to) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %body
body:
  %p = getelementptr inbounds float, ptr %from, i64 %i
  %q = getelementptr inbounds float, ptr %to, i64 %i
  %x = load float, ptr %p, !alias.scope !2
  store float %x, ptr %q, !noalias !2
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

define void @tgt(i64 noundef %n, ptr %from, ptr %to) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  br label %body
body:
  %p = getelementptr inbounds float, ptr %from, i64 %i
  %q = getelementptr inbounds float, ptr %to, i64 %i
  %x = load float, ptr %p, !alias.scope !2
  store float %x, ptr %q, !noalias !2
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
