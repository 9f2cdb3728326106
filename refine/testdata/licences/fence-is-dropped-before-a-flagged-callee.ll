; EXPECT: invalid
; KIND: flags
; WHY: Once @h is inlined, its product has reassoc and no fence below it.

define double @src(double %x, double %y, i64 %l, ptr %p) {
  %o = call double @llvm.arithmetic.fence.f64(double %x)
  %a = call double @h(double %o)
  ret double %a
}

define double @tgt(double %x, double %y, i64 %l, ptr %p) {
  %o = call double @llvm.arithmetic.fence.f64(double %x)
  %a = call double @h(double %x)
  ret double %a
}

define linkonce_odr double @h(double %x) {
  %r = fmul reassoc double %x, 3.0
  ret double %r
}
declare double @llvm.arithmetic.fence.f64(double)
