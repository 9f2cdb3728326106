; EXPECT: valid
; WHY: The accesses were in the group before.

define void @src_loop_group_kept(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %a, !llvm.access.group !20
  %w = add i32 %v, %v
  store i32 %w, ptr %a, !llvm.access.group !20
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

define void @tgt_loop_group_kept(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = getelementptr i32, ptr %p, i64 %i
  %v = load i32, ptr %a, !llvm.access.group !20
  %w = shl i32 %v, 1
  store i32 %w, ptr %a, !llvm.access.group !20
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

!20 = distinct !{}
!21 = distinct !{!21, !22}
!22 = !{!"llvm.loop.parallel_accesses", !20}
