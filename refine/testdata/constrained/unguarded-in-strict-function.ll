; EXPECT: invalid
; KIND: memory
; WHY: The source raises nothing that its caller does not ask for, and the target may be speculated.

define i1 @src_class(double %x) strictfp {
  %r = call i1 @llvm.is.fpclass.f64(double %x, i32 3) strictfp
  ret i1 %r
}

define i1 @tgt_class(double %x) strictfp {
  %r = fcmp uno double %x, 0.0
  ret i1 %r
}

define i1 @src_class2(double %x) strictfp {
  %r = call i1 @llvm.is.fpclass.f64(double %x, i32 3) strictfp
  ret i1 %r
}

define i1 @tgt_class2(double %x) strictfp {
  %r = call i1 @llvm.experimental.constrained.fcmp.f64(double %x, double %x, metadata !"uno", metadata !"fpexcept.ignore") strictfp
  ret i1 %r
}

define double @src_attr_mt_spec(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

define double @tgt_attr_mt_spec(double %x) strictfp speculatable {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

declare i1 @llvm.is.fpclass.f64(double, i32)
declare i1 @llvm.experimental.constrained.fcmp.f64(double, double, metadata, metadata)
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)

define float @src_minnum_unguarded(float %x, float %y) strictfp {
  %r = call float @llvm.experimental.constrained.minnum.f32(float %x, float %y, metadata !"fpexcept.maytrap") strictfp
  %n = fneg nnan float %r
  ret float %n
}

define float @tgt_minnum_unguarded(float %x, float %y) strictfp {
  %r = call float @llvm.minnum.f32(float %x, float %y) strictfp
  %n = fneg nnan float %r
  ret float %n
}
