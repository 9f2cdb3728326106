; EXPECT: valid
; WHY: The metadata that clang puts on a call to libm concerns errno.

define double @src_dropped_call(double %x) {
  %a = call double @log(double %x), !tbaa !0
  %b = call double @log(double %x), !tbaa !0
  ret double %b
}

define double @tgt_dropped_call(double %x) {
  %a = call double @log(double %x), !tbaa !0
  ret double %a
}

define double @src_gained(double %x) {
  %a = call double @log(double %x)
  ret double %a
}

define double @tgt_gained(double %x) {
  %a = call double @log(double %x), !tbaa !0
  ret double %a
}

declare double @log(double)
!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"}
