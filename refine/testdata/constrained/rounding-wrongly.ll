; EXPECT: invalid
; KIND: value
; WHY: Some mode gives another result.

define double @src_dynamic() strictfp {
  %r = call double @llvm.experimental.constrained.fdiv(double 1.0, double 3.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_dynamic() strictfp {
  ret double 0x3FD5555555555555
}

define double @src_cancellation() strictfp {
  %r = call double @llvm.experimental.constrained.fsub(double 1.0, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_cancellation() strictfp {
  ret double 0.0
}

define double @src_minus_zero(double %x) strictfp {
  %r = call nnan double @llvm.experimental.constrained.fadd(double %x, double -0.0, metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_minus_zero(double %x) strictfp {
  ret double %x
}

define double @src_to_plain(double %x, double %y) strictfp {
  %r = call nnan double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_to_plain(double %x, double %y) strictfp {
  %r = fadd nnan double %x, %y
  ret double %r
}

define double @src_negated_product(double %x, double %y) strictfp {
  %n = fneg double %x
  %r = call double @llvm.experimental.constrained.fmul(double %n, double %y, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_negated_product(double %x, double %y) strictfp {
  %p = call double @llvm.experimental.constrained.fmul(double %x, double %y, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  %r = fneg double %p
  ret double %r
}

define double @src_nan_is_quiet(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double %x, double 1.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt_nan_is_quiet(double %x) strictfp {
  ret double %x
}
