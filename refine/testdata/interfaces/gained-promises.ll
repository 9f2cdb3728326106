; EXPECT: unknown
; REASON: attribute allocsize(0) of @get | the target promises to return
; WHY: The target makes promises that the source does not.

declare ptr @get(i32)

define ptr @src2(i32 %n) {
  %p = call ptr @get(i32 %n)
  ret ptr %p
}
define ptr @tgt2(i32 %n) {
  %p = call ptr @get(i32 %n) allockind("alloc,zeroed") allocsize(0)
  ret ptr %p
}
define float @src3(float %x) {
e:
  br label %l
l:
  %c = fcmp olt float %x, 0.0
  br i1 %c, label %l, label %o
o:
  ret float %x
}
define float @tgt3(float %x) {
e:
  br label %l
l:
  %c = fcmp olt float %x, 0.0
  br i1 %c, label %l, label %o, !llvm.loop !0
o:
  ret float %x
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
