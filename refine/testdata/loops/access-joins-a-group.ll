; EXPECT: unknown
; REASON: metadata !llvm.access.group that the source's access lacks
; WHY: The vectorizer may now reorder the accesses of different iterations.

define void @src_loop_access_group(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %v = load i32, ptr @g
  %w = add i32 %v, 1
  store i32 %w, ptr @g
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

define void @tgt_loop_access_group(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %v = load i32, ptr @g, !llvm.access.group !20
  %w = add i32 %v, 1
  store i32 %w, ptr @g, !llvm.access.group !20
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

!20 = distinct !{}
!21 = distinct !{!21, !22}
!22 = !{!"llvm.loop.parallel_accesses", !20}
@g = global i32 0
