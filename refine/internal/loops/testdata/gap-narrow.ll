; A gap of two bytes cannot hold a float.

define void @src(ptr %y, ptr %x, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds [3 x i16], ptr %x, i64 %i
  %q = getelementptr inbounds i32, ptr %y, i64 %i
  %a = load i16, ptr %p, !tbaa !3
  %last = getelementptr inbounds i16, ptr %p, i64 2
  %c = load i16, ptr %last, !tbaa !3
  %s = add i16 %a, %c
  %r = sitofp i16 %s to float
  store float %r, ptr %q, align 2, !tbaa !4
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

define void @tgt(ptr %y, ptr %x, i64 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr inbounds [3 x i16], ptr %x, i64 %i
  %q = getelementptr inbounds i32, ptr %y, i64 %i
  %all = load <3 x i16>, ptr %p, align 2, !tbaa !3
  %a = extractelement <3 x i16> %all, i32 0
  %c = extractelement <3 x i16> %all, i32 2
  %s = add i16 %a, %c
  %r = sitofp i16 %s to float
  store float %r, ptr %q, align 2, !tbaa !4
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

!0 = !{!"root"}
!1 = !{!"short", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
