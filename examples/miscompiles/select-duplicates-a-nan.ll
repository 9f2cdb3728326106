; EXPECT: invalid
; KIND: value
; WHY: The source stores and returns one NaN. The target computes it twice, and may choose two.

define double @src(i1 %c, double %a, double %b, i32 %n, ptr %out) {
  %left = call double @llvm.ldexp.f64.i32(double %a, i32 %n)
  %right = call double @llvm.ldexp.f64.i32(double %b, i32 %n)
  store double %right, ptr %out
  %r = select i1 %c, double %left, double %right
  ret double %r
}

define double @tgt(i1 %c, double %a, double %b, i32 %n, ptr %out) {
  %right = call double @llvm.ldexp.f64.i32(double %b, i32 %n)
  store double %right, ptr %out
  %chosen = select i1 %c, double %a, double %b
  %r = call double @llvm.ldexp.f64.i32(double %chosen, i32 %n)
  ret double %r
}
