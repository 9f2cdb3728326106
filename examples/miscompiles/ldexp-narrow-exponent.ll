; EXPECT: invalid
; KIND: value
; WHY: InstCombine reads a narrow constant exponent as unsigned, so halving becomes a product with 2^255.

define double @src(double %a) {
  %r = call double @llvm.ldexp.f64.i8(double %a, i8 -1)
  ret double %r
}

define double @tgt(double %a) {
  %r = fmul double %a, 0x4FE0000000000000
  ret double %r
}
