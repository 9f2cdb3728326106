; EXPECT: invalid
; KIND: flags
; WHY: Where %c holds, the caller may now regroup the sum.

define double @src(double %x, double %y, i1 %c) {
  %t = fadd reassoc double %x, %y
  %h = call double @llvm.arithmetic.fence.f64(double %t)
  %s = select i1 %c, double %h, double %t
  ret double %s
}

define double @tgt(double %x, double %y, i1 %c) {
  %t = fadd reassoc double %x, %y
  %h = call double @llvm.arithmetic.fence.f64(double %t)
  %s = select i1 %c, double %t, double %h
  ret double %s
}

declare double @llvm.arithmetic.fence.f64(double)
