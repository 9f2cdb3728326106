; EXPECT: unsupported
; REASON: metadata !llvm.loop.parallel_accesses, which only the target has
; WHY: No run is held to the promise that iterations are independent.

define void @src_parallel(i64 noundef %n) {
s:
  br label %l
l:
  %i = phi i64 [0,%s],[%j,%l]
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %e
e:
  ret void
}

define void @tgt_parallel(i64 noundef %n) {
s:
  br label %l
l:
  %i = phi i64 [0,%s],[%j,%l]
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %e, !llvm.loop !0
e:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.parallel_accesses", !2}
!2 = distinct !{}
