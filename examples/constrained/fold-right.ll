; EXPECT: valid
; WHY: The quotient is exact, so it is the same in every rounding mode and raises nothing.

define double @src() strictfp {
  %eighth = call double @llvm.experimental.constrained.fdiv(double 1.0, double 8.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %eighth
}

define double @tgt() strictfp {
  ret double 0.125
}
