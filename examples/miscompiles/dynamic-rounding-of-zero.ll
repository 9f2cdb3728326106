; EXPECT: invalid
; KIND: value
; WHY: The constant folder takes an exact sum to be the same in every rounding mode, but a zero is -0 when rounding downward.

define double @src() strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double 5.0, double -5.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt() strictfp {
  ret double 0.0
}
