; EXPECT: unknown
; REASON: stmxcsr
; WHY: The intrinsic stores the flags, though it is declared to access only its argument.

define void @src_stmxcsr(double %x, double %y, ptr %p) strictfp {
  %i = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.x86.sse.stmxcsr(ptr %p) strictfp
  %j = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}

define void @tgt_stmxcsr(double %x, double %y, ptr %p) strictfp {
  call void @llvm.x86.sse.stmxcsr(ptr %p) strictfp
  %j = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret void
}

declare void @llvm.x86.sse.stmxcsr(ptr) nounwind memory(argmem: write)
declare double @llvm.experimental.constrained.fdiv.f64(double, double, metadata, metadata)
