; EXPECT: unknown
; REASON: approximation of sin
; WHY: Each pair is wrong with a correctly rounded sin, by too little or too rarely for a search.

define double @src_undefined(double %x) {
  %s = call double @llvm.sin.f64(double 1.0)
  %k = fcmp oeq double %s, 0x3FEAED548F090CEE
  call void @llvm.assume(i1 %k)
  ret double %x
}

define double @tgt_undefined(double %x) {
  %r = fadd double %x, 0.0
  ret double %r
}

define double @src_poison(double %x) {
  %s = call double @llvm.sin.f64(double 1.0)
  %k = fcmp oeq double %s, 0x3FEAED548F090CEE
  %r = select i1 %k, double %x, double poison
  ret double %r
}

define double @tgt_poison(double %x) {
  %r = fmul double %x, 0x3FF0000000000004
  ret double %r
}

define i1 @src_another_for_each_input(double %x) {
  %s = call double @llvm.sin.f64(double 1.0)
  %k = fcmp oeq double %s, %x
  ret i1 %k
}

define i1 @tgt_another_for_each_input(double %x) {
  ret i1 false
}

declare void @llvm.assume(i1)
declare double @llvm.sin.f64(double)
