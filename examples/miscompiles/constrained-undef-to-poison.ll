; EXPECT: invalid
; KIND: memory
; WHY: The result is folded as if the undef were NaN, and the call that stays may read it as a number.

define double @src(double %v) {
  %r = call nnan double @llvm.experimental.constrained.fdiv.f64(double undef, double %v, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret double %r
}

define double @tgt(double %v) {
  %r = call nnan double @llvm.experimental.constrained.fdiv.f64(double undef, double %v, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret double poison
}
