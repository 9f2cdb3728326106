; EXPECT: invalid
; KIND: value
; WHY: InstSimplify drops an operation under fpexcept.ignore, but the LangRef has every constrained intrinsic quiet a NaN.

define double @src(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fsub(double %x, double 0.0, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  ret double %r
}

define double @tgt(double %x) strictfp {
  ret double %x
}
