; EXPECT: conditional
; WHY: The call may turn flushing on.

define double @src_dyn_denorm_move2(double %x) strictfp "denormal-fp-math"="dynamic,dynamic" {
  %r = call double @llvm.experimental.constrained.maxnum.f64(double %x, double %x, metadata !"fpexcept.ignore") strictfp
  call void @u() strictfp
  ret double %r
}

define double @tgt_dyn_denorm_move2(double %x) strictfp "denormal-fp-math"="dynamic,dynamic" {
  call void @u() strictfp
  %r = call double @llvm.experimental.constrained.maxnum.f64(double %x, double %x, metadata !"fpexcept.ignore") strictfp
  ret double %r
}

declare void @u()
declare double @llvm.experimental.constrained.maxnum.f64(double, double, metadata)
