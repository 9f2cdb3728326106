; EXPECT: invalid
; KIND: value
; WHY: A tiny square and a slightly larger negative addend round to -0.

define i1 @src(double %a, double %b) {
  %f = call double @llvm.fma.f64(double %a, double %a, double %b)
  %r = call i1 @llvm.is.fpclass.f64(double %f, i32 32)
  ret i1 %r
}

define i1 @tgt(double %a, double %b) {
  ret i1 false
}
