; EXPECT: invalid
; KIND: memory
; WHY: nnan makes the result poison, but a signalling NaN must still raise the exception.

define double @src(double %v) strictfp {
  %r = call nnan double @llvm.experimental.constrained.fadd.f64(double %v, double -0.0, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt(double %v) strictfp {
  ret double %v
}
