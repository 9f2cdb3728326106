; EXPECT: unknown
; REASON: floating-point environment | whether an exception traps | ldmxcsr | no run leaves a loop
; WHY: An event may read or change the environment, and an exception may trap in a run that never returns.

define double @src_sunk(double noundef %x, double noundef %y, ptr %p) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store volatile i32 1, ptr %p
  ret double %r
}

define double @tgt_sunk(double noundef %x, double noundef %y, ptr %p) strictfp {
  store volatile i32 1, ptr %p
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

define double @src_hoisted(double noundef %x, double noundef %y, ptr %p) strictfp {
  %v = load volatile i32, ptr %p
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %r
}

define double @tgt_hoisted(double noundef %x, double noundef %y, ptr %p) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  %v = load volatile i32, ptr %p
  ret double %r
}

define double @src_merged(double noundef %x, double noundef %y, ptr %p) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %v = load volatile i32, ptr %p
  %s = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double 0.0
}

define double @tgt_merged(double noundef %x, double noundef %y, ptr %p) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %v = load volatile i32, ptr %p
  ret double 0.0
}

define double @src_before_an_exit(double noundef %x, double noundef %y) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @k() strictfp
  unreachable
}

define double @tgt_before_an_exit(double noundef %x, double noundef %y) strictfp {
  call void @k() strictfp
  unreachable
}

define double @src_before_an_endless_loop(double noundef %x, double noundef %y) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  br label %L
L:
  br label %L
}

define double @tgt_before_an_endless_loop(double noundef %x, double noundef %y) strictfp {
  br label %L
L:
  br label %L
}

define double @src_past_a_control_register(double noundef %x, double noundef %y, ptr %p) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  call void @llvm.x86.sse.ldmxcsr(ptr %p) strictfp
  ret double %r
}

define double @tgt_past_a_control_register(double noundef %x, double noundef %y, ptr %p) strictfp {
  call void @llvm.x86.sse.ldmxcsr(ptr %p) strictfp
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}

declare double @llvm.experimental.constrained.fdiv.f64(double, double, metadata, metadata)
declare void @k() noreturn nounwind memory(none)
declare void @llvm.x86.sse.ldmxcsr(ptr) nounwind willreturn memory(argmem: read)
