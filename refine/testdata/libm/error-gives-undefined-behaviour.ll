; EXPECT: unknown
; REASON: with the true values
; WHY: Only an assumed error gives the source the undefined behaviour that would excuse the target.

define void @src_unreachable() {
  %s = call double @llvm.sin.f64(double 1.0)
  %c = fcmp oeq double %s, 0x3FEAED548F090CEE
  call void @llvm.assume(i1 %c)
  ret void
}

define void @tgt_unreachable() {
  %c = fcmp oeq double 0x3FEAED548F090CEF, 0.0
  unreachable
}

define double @src_other_value(double %x, double %y) {
  %s = call double @llvm.sin.f64(double 1.0)
  %k = fcmp oeq double %s, 0x3FEAED548F090CEE
  call void @llvm.assume(i1 %k)
  ret double %x
}

define double @tgt_other_value(double %x, double %y) {
  %r = fmul double %y, 0x3FEAED548F090CEF
  ret double %r
}

declare void @llvm.assume(i1)
declare double @llvm.sin.f64(double)
