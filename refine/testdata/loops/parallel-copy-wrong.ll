; EXPECT: invalid
; KIND: memory
; WHY: The second element is not copied, also where the arrays lie apart.

define void @src(ptr %from, ptr %to) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %from, i64 %i
  %q = getelementptr i32, ptr %to, i64 %i
  %x = load i32, ptr %p, !llvm.access.group !2
  store i32 %x, ptr %q, !llvm.access.group !2
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 2
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

define void @tgt(ptr %from, ptr %to) {
  %x = load i32, ptr %from, align 4
  store i32 %x, ptr %to, align 4
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.parallel_accesses", !2}
!2 = distinct !{}
