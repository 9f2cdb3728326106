; EXPECT: valid
; WHY: The store was in the group before.

define void @src_ag_ptr_r(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %a, !llvm.access.group !20
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

define void @tgt_ag_ptr_r(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = phi ptr [%p, %e], [%b, %l]
  %b = getelementptr i8, ptr %a, i64 4
  store i32 1, ptr %a, !llvm.access.group !20
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

!20 = distinct !{}
!21 = distinct !{!21, !22}
!22 = !{!"llvm.loop.parallel_accesses", !20}
