; A loop has a property only if each of its latches has it.

define void @src(i1 %c, i1 %e) {
  br label %a
a:
  br i1 %c, label %a, label %b, !llvm.loop !20
b:
  br i1 %e, label %a, label %z
z:
  ret void
}

define void @tgt(i1 %c, i1 %e) {
  br label %a
a:
  br i1 %c, label %a, label %b, !llvm.loop !20
b:
  br i1 %e, label %a, label %z, !llvm.loop !20
z:
  ret void
}

!20 = distinct !{!20, !21}
!21 = !{!"llvm.loop.mustprogress"}
!23 = distinct !{!23, !21}
