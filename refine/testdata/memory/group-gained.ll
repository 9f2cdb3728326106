; EXPECT: unknown
; REASON: metadata !llvm.access.group
; WHY: The vectorizer may now reorder the accesses of different iterations.

define void @src_ag_ptr(ptr %p, i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %a = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %a
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

define void @tgt_ag_ptr(ptr %p, i64 %n) {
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

define void @src_ag_other(i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  %v = load i32, ptr @g, !llvm.access.group !23
  %w = add i32 %v, 1
  store i32 %w, ptr @g, !llvm.access.group !20
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

define void @tgt_ag_other(i64 %n) {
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

define void @src_ag_call(i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  call void @u()
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

define void @tgt_ag_call(i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  call void @u(), !llvm.access.group !20
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

define void @src_ag_callee(i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  call void @k()
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

define void @tgt_ag_callee(i64 %n) {
e:
  br label %l
l:
  %i = phi i64 [0, %e], [%j, %l]
  call void @k(), !llvm.access.group !20
  %j = add i64 %i, 1
  %c = icmp ult i64 %j, %n
  br i1 %c, label %l, label %x, !llvm.loop !21
x:
  ret void
}

!20 = distinct !{}
!21 = distinct !{!21, !22}
!22 = !{!"llvm.loop.parallel_accesses", !20}
!23 = distinct !{}
@g = global i32 0
declare void @u()
define void @k() {
  %v = load i32, ptr @g
  %w = add i32 %v, 1
  store i32 %w, ptr @g
  ret void
}
