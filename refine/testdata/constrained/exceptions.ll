; EXPECT: valid
; WHY: No strict exception is lost, and none is gained.

define double @src_maytrap_dropped(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %x
}

define double @tgt_maytrap_dropped(double %x, double %y) strictfp {
  ret double %x
}

define double @src_raises_nothing(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fmul(double 2.0, double 4.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %x
}

define double @tgt_raises_nothing(double %x) strictfp {
  ret double %x
}

define double @src_raised_once(double %x, double %y) strictfp {
  %a = call double @llvm.experimental.constrained.fdiv(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  %r = call double @llvm.experimental.constrained.fdiv(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @tgt_raised_once(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @src_made_strict(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

define double @tgt_made_strict(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd(double %x, double %y, metadata !"round.tonearest", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define i1 @src_quiet_compare() strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmp(double 0x7FF8000000000000, double 1.0, metadata !"olt", metadata !"fpexcept.strict") strictfp
  ret i1 %r
}

define i1 @tgt_quiet_compare() strictfp {
  ret i1 false
}

define double @src_small_integer(i32 %n) strictfp {
  %r = call double @llvm.experimental.constrained.sitofp(i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double 0.0
}

define double @tgt_small_integer(i32 %n) strictfp {
  ret double 0.0
}
