; EXPECT: invalid
; KIND: value
; WHY: InstCombine takes the top bit of a ppc_fp128 for its sign, but fneg flips the signs of both doubles.

define i128 @src(ppc_fp128 %x) {
  %bits = bitcast ppc_fp128 %x to i128
  %r = xor i128 %bits, -170141183460469231731687303715884105728
  ret i128 %r
}

define i128 @tgt(ppc_fp128 %x) {
  %n = fneg ppc_fp128 %x
  %r = bitcast ppc_fp128 %n to i128
  ret i128 %r
}
