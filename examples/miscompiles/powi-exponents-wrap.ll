; EXPECT: invalid
; KIND: value
; WHY: InstCombine adds the exponents of two powi calls though the sum may wrap, which turns a power into its reciprocal.

define double @src(double %x, i32 %n, i32 %m) {
  %a = call reassoc double @llvm.powi(double %x, i32 %n)
  %b = call reassoc double @llvm.powi(double %x, i32 %m)
  %r = fmul reassoc double %a, %b
  ret double %r
}

define double @tgt(double %x, i32 %n, i32 %m) {
  %sum = add i32 %n, %m
  %r = call reassoc double @llvm.powi(double %x, i32 %sum)
  ret double %r
}
