; EXPECT: conditional
; WHY: The symmetry is named also where the argument is a constant.

define i1 @src_atan2(double %x, double %y, ptr %p) {
  %r = call double @llvm.atan2.f64(double -3.0, double %x)
  %t = fneg double %r
  %s = call double @llvm.sin.f64(double 1.0)
  store double %s, ptr %p
  %k = fcmp olt double %t, %y
  ret i1 %k
}

define i1 @tgt_atan2(double %x, double %y, ptr %p) {
  %r = call double @llvm.atan2.f64(double 3.0, double %x)
  %t = fmul double %r, 1.0
  store double 0x3FEAED548F090CEE, ptr %p
  %k = fcmp olt double %t, %y
  ret i1 %k
}

declare double @llvm.atan2.f64(double, double)
declare double @llvm.sin.f64(double)
