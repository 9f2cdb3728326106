; EXPECT: invalid
; KIND: value
; WHY: The difference is exact too, but it is -0 when rounding downward.

define double @src() strictfp {
  %zero = call double @llvm.experimental.constrained.fsub(double 8.0, double 8.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %zero
}

define double @tgt() strictfp {
  ret double 0.0
}
