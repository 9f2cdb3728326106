; EXPECT: valid
; WHY: The condition and the arms are both turned round.

define double @src(double %x, double %y, double %z, i1 %c) {
  %t = fadd reassoc double %x, %y
  %h = call double @llvm.arithmetic.fence.f64(double %t)
  %s = select i1 %c, double %h, double %t
  %r = fadd reassoc double %s, %z
  ret double %r
}

define double @tgt(double %x, double %y, double %z, i1 %c) {
  %t = fadd reassoc double %x, %y
  %h = call double @llvm.arithmetic.fence.f64(double %t)
  %d = xor i1 %c, true
  %s = select i1 %d, double %t, double %h
  %r = fadd reassoc double %s, %z
  ret double %r
}

declare double @llvm.arithmetic.fence.f64(double)
