; EXPECT: conditional
; WHY: Each constant is within 4 ulp of the true value.

define double @src_nearest() {
  %r = call double @sin(double 1.0)
  ret double %r
}

define double @tgt_nearest() {
  ret double 0x3FEAED548F090CEE
}

define double @src_four_above() {
  %r = call double @sin(double 1.0)
  ret double %r
}

define double @tgt_four_above() {
  ret double 0x3FEAED548F090CF2
}

define double @src_four_below() {
  %r = call double @sin(double 1.0)
  ret double %r
}

define double @tgt_four_below() {
  ret double 0x3FEAED548F090CEA
}

define double @src_nested() {
  %e = call double @llvm.exp2.f64(double 3.0)
  %r = call double @llvm.log2.f64(double %e)
  ret double %r
}

define double @tgt_nested() {
  ret double 3.0
}

define double @src_selected(i1 %c) {
  %s = select i1 %c, double 2.0, double 3.0
  %r = call double @llvm.exp2.f64(double %s)
  ret double %r
}

define double @tgt_selected(i1 %c) {
  %r = select i1 %c, double 4.0, double 8.0
  ret double %r
}

define double @src_overflow() {
  %r = call double @llvm.exp.f64(double 1000.0)
  ret double %r
}

define double @tgt_overflow() {
  ret double 0x7FF0000000000000
}

declare double @sin(double)
