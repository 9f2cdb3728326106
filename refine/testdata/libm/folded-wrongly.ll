; EXPECT: invalid
; KIND: value
; WHY: No library is that far from the true value.

define double @src_seventeen_above() {
  %r = call double @sin(double 1.0)
  ret double %r
}

define double @tgt_seventeen_above() {
  ret double 0x3FEAED548F090CFF
}

define double @src_in_float() {
  %r = call double @sin(double 1.0)
  ret double %r
}

define double @tgt_in_float() {
  ret double 0x3FEAED5480000000
}

define double @src_powi() {
  %r = call double @llvm.powi.f64.i32(double 3.0, i32 3)
  ret double %r
}

define double @tgt_powi() {
  ret double 9.0
}

define i1 @src_call_differs_from_itself() {
  %a = call double @llvm.sin.f64(double 1.0)
  %r = call double @llvm.sin.f64(double 1.0)
  %c = fcmp oeq double %r, %a
  ret i1 %c
}

define i1 @tgt_call_differs_from_itself() {
  ret i1 false
}

declare double @sin(double)
