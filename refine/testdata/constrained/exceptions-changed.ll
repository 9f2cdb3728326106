; EXPECT: invalid
; KIND: memory
; WHY: The target loses a strict exception, or may raise a new one.

define double @src_inexact_lost() strictfp {
  %r = call double @llvm.experimental.constrained.fdiv(double 1.0, double 3.0, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt_inexact_lost() strictfp {
  ret double 0x3FD5555555555555
}

define double @src_division_by_zero_lost() strictfp {
  %r = call double @llvm.experimental.constrained.fdiv(double 1.0, double 0.0, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt_division_by_zero_lost() strictfp {
  ret double 0x7FF0000000000000
}

define double @src_made_maytrap(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt_made_maytrap(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

define double @src_guard_dropped(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

define double @tgt_guard_dropped(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define i1 @src_compare_signals(double %x, double %y) strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmp(double %x, double %y, metadata !"olt", metadata !"fpexcept.maytrap") strictfp
  ret i1 %r
}

define i1 @tgt_compare_signals(double %x, double %y) strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmps(double %x, double %y, metadata !"olt", metadata !"fpexcept.maytrap") strictfp
  ret i1 %r
}

define double @src_rint_is_inexact(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.nearbyint(double %x, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

define double @tgt_rint_is_inexact(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.rint(double %x, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

define double @src_speculated(double %x, i1 %c) strictfp {
  br i1 %c, label %then, label %else
then:
  %r = call double @llvm.experimental.constrained.sqrt(double %x, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %r
else:
  ret double %x
}

define double @tgt_speculated(double %x, i1 %c) strictfp {
  %s = call double @llvm.experimental.constrained.sqrt(double %x, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  %r = select i1 %c, double %s, double %x
  ret double %r
}
