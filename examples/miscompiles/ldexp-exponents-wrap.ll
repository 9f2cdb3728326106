; EXPECT: invalid
; KIND: value
; WHY: InstCombine adds the exponents of two ldexp calls though the sum may wrap, which turns an overflow into zero.

define double @src(double %x, i32 %n, i32 %m) {
  %a = call reassoc double @llvm.ldexp(double %x, i32 %n)
  %r = call reassoc double @llvm.ldexp(double %a, i32 %m)
  ret double %r
}

define double @tgt(double %x, i32 %n, i32 %m) {
  %sum = add i32 %n, %m
  %r = call reassoc double @llvm.ldexp(double %x, i32 %sum)
  ret double %r
}
