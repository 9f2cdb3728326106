; EXPECT: invalid
; KIND: value
; WHY: InstCombine rounds 3*x without any fast-math flag, and exp2 magnifies that error to hundreds of ulp.

define double @src(double %x) {
  %large = fadd double %x, 300.0
  %r = call double @llvm.pow.f64(double 8.0, double %large)
  ret double %r
}

define double @tgt(double %x) {
  %large = fadd double %x, 300.0
  %thrice = fmul double %large, 3.0
  %r = call double @llvm.exp2.f64(double %thrice)
  ret double %r
}
