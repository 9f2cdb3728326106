; EXPECT: unknown
; REASON: the mismatch lies behind %r, which afn or !fpmath lets be approximate
; WHY: afn and !fpmath allow an error, so a mismatch proves nothing.

define float @src_other_function(float %x) {
  %r = call afn float @llvm.sin(float %x)
  ret float %r
}

define float @tgt_other_function(float %x) {
  %r = call afn float @llvm.tan(float %x)
  ret float %r
}

define float @src_wrong_constant(float %x) {
  %r = call afn nnan float @llvm.pow(float 3.0, float %x)
  ret float %r
}

define float @tgt_wrong_constant(float %x) {
  %a = fmul afn nnan float %x, 1.5
  %r = call afn nnan float @llvm.exp2(float %a)
  ret float %r
}

define float @src_even_power(float %x, float %y) {
  %r = call afn float @llvm.pow(float %x, float %y)
  ret float %r
}

define float @tgt_even_power(float %x, float %y) {
  %a = call float @llvm.fabs(float %x)
  %r = call afn float @llvm.pow(float %a, float %y)
  ret float %r
}

define float @src_fpmath(float %x) {
  %r = fdiv float %x, 3.0, !fpmath !0
  ret float %r
}

define float @tgt_fpmath(float %x) {
  %r = fmul float %x, 0x3FD5555560000000
  ret float %r
}

!0 = !{float 2.5}
