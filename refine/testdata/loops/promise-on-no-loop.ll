; EXPECT: unknown
; REASON: loop
; WHY: LLVM reads !llvm.loop only on a natural loop, and only in a node that starts with itself.

define void @src_irreducible(i32 %n, i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %j, %b ]
  br label %b, !llvm.loop !0
b:
  %h = phi i32 [ 2, %entry ], [ %i, %a ]
  %j = add i32 %h, 2
  %more = icmp ne i32 %j, %n
  br i1 %more, label %a, label %exit
exit:
  ret void
}

define void @tgt_irreducible(i32 %n, i1 %c) {
  ret void
}

define void @src_no_self(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %j = add i32 %i, 2
  %more = icmp ne i32 %j, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !2
exit:
  ret void
}

define void @tgt_no_self(i32 %n) {
  ret void
}

; %a alone is a natural loop, though it also heads an irreducible cycle.
define void @src_shared_header(i32 %n, i1 %c, i1 %d) {
entry:
  br i1 %c, label %b, label %a
a:
  %i = phi i32 [ 0, %entry ], [ %j, %a ], [ %h, %b ]
  %j = add i32 %i, 2
  %more = icmp ne i32 %j, %n
  br i1 %more, label %a, label %b
b:
  %h = phi i32 [ 2, %entry ], [ %j, %a ]
  br i1 %d, label %a, label %exit
exit:
  ret void
}

define void @tgt_shared_header(i32 %n, i1 %c, i1 %d) {
entry:
  br i1 %c, label %b, label %a
a:
  %i = phi i32 [ 0, %entry ], [ %j, %a ], [ %h, %b ]
  %j = add i32 %i, 2
  %more = icmp ne i32 %j, %n
  br i1 %more, label %a, label %b, !llvm.loop !0
b:
  %h = phi i32 [ 2, %entry ], [ %j, %a ]
  br i1 %d, label %a, label %exit
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{!1}
