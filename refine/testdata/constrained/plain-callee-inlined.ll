; EXPECT: conditional
; WHY: The inliner states the default mode, which the callee has assumed.

define double @g2(double %x) {
  %r = fadd double %x, 1.0
  ret double %r
}

define double @src_inline_ok(double %x) strictfp {
  %s = call double @llvm.experimental.constrained.fmul.f64(double %x, double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %r = call double @g2(double %s) strictfp
  ret double %r
}

define double @tgt_inline_ok(double %x) strictfp {
  %s = call double @llvm.experimental.constrained.fmul.f64(double %x, double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %r = call double @llvm.experimental.constrained.fadd.f64(double %s, double 1.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

declare double @llvm.experimental.constrained.fmul.f64(double, double, metadata, metadata)
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
