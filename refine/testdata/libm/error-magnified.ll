; EXPECT: unknown
; REASON: an approximation of exp2 | an approximation of sin | with the true values the return value differs
; WHY: The assumed error would cover these, but no real library gives them.

define double @src_exact() {
  %r = call double @llvm.exp2(double 3.0)
  ret double %r
}

define double @tgt_exact() {
  ret double 0x4020000000000001
}

define double @src_cancelled() {
  %s = call double @llvm.sin(double 1.0)
  %r = fsub double %s, 0x3FEAED548F090CEE
  ret double %r
}

define double @tgt_cancelled() {
  ret double 0x3CA0000000000000
}

define i1 @src_compared() {
  %s = call double @llvm.sin(double 1.0)
  %r = fcmp ogt double %s, 0x3FEAED548F090CEE
  ret i1 %r
}

define i1 @tgt_compared() {
  ret i1 true
}

define double @src_named(ptr %p) {
  %s = call double @llvm.sin(double 1.0)
  store double %s, ptr %p
  %r = fsub double %s, 0x3FEAED548F090CEE
  ret double %r
}

define double @tgt_named(ptr %p) {
  store double 0x3FEAED548F090CF0, ptr %p
  ret double 0x3CB0000000000000
}
