; EXPECT: invalid
; KIND: memory
; WHY: If it is unmasked, the exception comes first.

define void @src_strict_trap(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.trap() strictfp
  unreachable
}

define void @tgt_strict_trap(double %x) strictfp {
  call void @llvm.trap() strictfp
  unreachable
}

declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
declare void @llvm.trap()
