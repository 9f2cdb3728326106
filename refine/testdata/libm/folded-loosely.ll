; EXPECT: unknown
; REASON: an approximation of sin on double
; WHY: More than 4 ulp off is not assumed, and not far enough to refute.

define double @src_five_above() {
  %r = call double @sin(double 1.0)
  ret double %r
}

define double @tgt_five_above() {
  ret double 0x3FEAED548F090CF3
}

define double @src_five_below() {
  %r = call double @sin(double 1.0)
  ret double %r
}

define double @tgt_five_below() {
  ret double 0x3FEAED548F090CE9
}

define double @src_unfolded() {
  ret double 0x3FEAED548F090CEE
}

define double @tgt_unfolded() {
  %r = call double @llvm.sin.f64(double 1.0)
  ret double %r
}

declare double @sin(double)
