; EXPECT: valid
; WHY: Each instruction keeps its own marks.

define i32 @src_calls(i32 %n, i32 %m) {
  %twice = mul i32 %n, 2
  notail call void @u(i32 %twice)
  call void @u(i32 %m)
  ret i32 %twice
}

define i32 @tgt_calls(i32 %n, i32 %m) {
  %twice = shl i32 %n, 1
  notail call void @u(i32 %twice)
  tail call void @u(i32 %m)
  ret i32 %twice
}

define double @src_guards(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %again = call double @llvm.experimental.constrained.fadd.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %s = call double @llvm.experimental.constrained.fadd.f64(double %r, double %again, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %s
}

define double @tgt_guards(double %x, double %y) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %s = call double @llvm.experimental.constrained.fadd.f64(double %r, double %r, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  ret double %s
}

declare void @u(i32)

define void @src_strings(i32 %n) "unit"="a" {
  call void @u(i32 %n)
  ret void
}

define void @tgt_strings(i32 %n) "unit"="a" {
  call void @u(i32 %n) "unit"="a"
  ret void
}
