; EXPECT: invalid
; KIND: ub
; WHY: A stated mode that is not the processor's is undefined behaviour.

define double @src(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double %x, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double %x, double 1.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret double %r
}
