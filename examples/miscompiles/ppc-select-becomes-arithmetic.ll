; EXPECT: invalid
; KIND: value
; WHY: A constant becomes a sum, whose trailing zero may have either sign.

define ppc_fp128 @src(ppc_fp128 nofpclass(nan) %v) {
  %above = fcmp ogt ppc_fp128 %v, 0xM00000000000000000000000000000000
  %sum = fadd ppc_fp128 %v, 0xM40000000000000000000000000000000
  %r = select nnan nsz i1 %above, ppc_fp128 %sum, ppc_fp128 0xM40000000000000000000000000000000
  ret ppc_fp128 %r
}

define ppc_fp128 @tgt(ppc_fp128 nofpclass(nan) %v) {
  %r = call nsz ppc_fp128 @llvm.maxnum.ppcf128(ppc_fp128 %v, ppc_fp128 0xM00000000000000000000000000000000)
  %sum = fadd nnan nsz ppc_fp128 %r, 0xM40000000000000000000000000000000
  ret ppc_fp128 %sum
}
