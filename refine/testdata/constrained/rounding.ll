; EXPECT: valid
; WHY: The result is the same in every mode that the source may run in.

define double @src_upward() strictfp {
  %r = call double @llvm.experimental.constrained.fdiv(double 1.0, double 3.0, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_upward() strictfp {
  ret double 0x3FD5555555555556
}

define double @src_exact() strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double 1.0, double 2.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt_exact() strictfp {
  ret double 3.0
}

define double @src_commuted(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt_commuted(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double %y, double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @src_stated_to_dynamic(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt_stated_to_dynamic(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @src_minus_zero(double %x) strictfp {
  %r = call nnan double @llvm.experimental.constrained.fadd(double %x, double -0.0, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_minus_zero(double %x) strictfp {
  ret double %x
}
