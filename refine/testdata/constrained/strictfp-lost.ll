; EXPECT: unsupported
; REASON: strictfp on the function | into a function without strictfp
; WHY: Later passes may then assume the default environment.

define double @src_fn_strict_lost(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt_fn_strict_lost(double %x) {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @g2(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @src_inl_strict_body(double %x) {
  %t = fmul double %x, %x
  %r = call double @g2(double %t)
  ret double %r
}

define double @tgt_inl_strict_body(double %x) {
  %t = fmul double %x, %x
  %r = call double @llvm.experimental.constrained.fadd.f64(double %t, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

declare void @u()
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
