; Either block of an irreducible cycle may be taken for its header, so either branch may be a latch.

define void @src(i32 %n, i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %next, %b ]
  br label %b
b:
  %j = phi i32 [ 2, %entry ], [ %i, %a ]
  %next = add i32 %j, 2
  %more = icmp ne i32 %next, %n
  br i1 %more, label %a, label %exit
exit:
  ret void
}

define void @tgt(i32 %n, i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %next, %b ]
  br label %b
b:
  %j = phi i32 [ 2, %entry ], [ %i, %a ]
  %next = add i32 %j, 2
  %more = icmp ne i32 %next, %n
  br i1 %more, label %a, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
