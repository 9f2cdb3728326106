; EXPECT: invalid
; KIND: memory
; WHY: The comparison may raise an exception, and the test of the class does not.

define i1 @src(double %v, double %w) {
  %sum = call double @llvm.experimental.constrained.fadd.f64(double %v, double %w, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %r = call i1 @llvm.is.fpclass.f64(double %sum, i32 96)
  ret i1 %r
}

define i1 @tgt(double %v, double %w) {
  %sum = call double @llvm.experimental.constrained.fadd.f64(double %v, double %w, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %r = fcmp oeq double %sum, 0.000000e+00
  ret i1 %r
}
