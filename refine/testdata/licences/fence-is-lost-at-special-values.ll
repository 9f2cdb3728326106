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

define double @src_below_an_identity(double %x, double %y) {
  %s = fadd double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %r = fmul double %f, 1.0
  ret double %r
}

define double @tgt_below_an_identity(double %x, double %y) {
  %s = fadd double %x, %y
  %f = call double @llvm.arithmetic.fence.f64(double %s)
  %r = fmul double %s, 1.0
  ret double %r
}

define void @src_copied_as_bits(ptr %p, ptr %q) {
  %v1 = load double, ptr %p
  %f = call double @llvm.arithmetic.fence.f64(double %v1)
  %v2 = load i64, ptr %p, align 8
  store double %f, ptr %q, align 8
  ret void
}

define void @tgt_copied_as_bits(ptr %p, ptr %q) {
  %v1 = load double, ptr %p
  %f = call double @llvm.arithmetic.fence.f64(double %v1)
  %v2 = load i64, ptr %p, align 8
  store i64 %v2, ptr %q, align 8
  ret void
}
