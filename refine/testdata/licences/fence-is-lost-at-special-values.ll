; EXPECT: unknown
; REASON: keeps each fence
; WHY: A caller that inlines the function may regroup the sum where it is zero, NaN or compared.

define double @src_zero(double %x, double %y) {
  %s = fadd double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %k = fcmp oeq double %s, 0.0
  %r = select i1 %k, double %f, double %f
  ret double %r
}

define double @tgt_zero(double %x, double %y) {
  %s = fadd double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %k = fcmp oeq double %s, 0.0
  %r = select i1 %k, double %s, double %f
  ret double %r
}

define double @src_nan(double %x, double %y) {
  %s = fadd double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %k = fcmp uno double %s, 0.0
  %r = select i1 %k, double %f, double %f
  ret double %r
}

define double @tgt_nan(double %x, double %y) {
  %s = fadd double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %k = fcmp uno double %s, 0.0
  %r = select i1 %k, double %s, double %f
  ret double %r
}

define double @src_never_normal(double nofpclass(norm) %x) {
  %f = call double @llvm.arithmetic.fence.f64(double %x)
  ret double %f
}

define double @tgt_never_normal(double nofpclass(norm) %x) {
  %f = call double @llvm.arithmetic.fence.f64(double %x)
  ret double %x
}

define i1 @src_sign(double %x, double %y) {
  %s = fsub double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %k = fcmp olt double %f, 0.0
  ret i1 %k
}

define i1 @tgt_sign(double %x, double %y) {
  %s = fsub double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %k = fcmp olt double %s, 0.0
  ret i1 %k
}
