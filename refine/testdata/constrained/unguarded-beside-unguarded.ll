; EXPECT: unknown
; REASON: that loses the guard on its exceptions
; WHY: That the product ignores exceptions does not let another operation do so.

define double @src_weaken_mixed(double %x, double %y) strictfp {
  %t = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %t, double %y, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

define double @tgt_weaken_mixed(double %x, double %y) strictfp {
  %t = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %t, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @src_spec_mixed(double %x, double %y, i1 %c) strictfp {
  %t = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  br i1 %c, label %A, label %B
A:
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %r
B:
  ret double %t
}

define double @tgt_spec_mixed(double %x, double %y, i1 %c) strictfp {
  %t = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  br i1 %c, label %A, label %B
A:
  ret double %r
B:
  ret double %t
}

define i1 @src_new_unguarded(double %x, double %y, double %z, ptr %p) strictfp {
  %t = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %s = call double @llvm.experimental.constrained.fadd.f64(double %t, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %r = call i1 @llvm.is.fpclass.f64(double %z, i32 3) strictfp
  store double %s, ptr %p
  ret i1 %r
}

define i1 @tgt_new_unguarded(double %x, double %y, double %z, ptr %p) strictfp {
  %t = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %s = call double @llvm.experimental.constrained.fadd.f64(double %t, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %r = fcmp uno double %z, 0.0
  store double %s, ptr %p
  ret i1 %r
}

declare double @llvm.experimental.constrained.fmul.f64(double, double, metadata, metadata)
declare double @llvm.experimental.constrained.fdiv.f64(double, double, metadata, metadata)
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
declare i1 @llvm.is.fpclass.f64(double, i32)
