; EXPECT: invalid
; KIND: value
; WHY: The quotient may underflow to 0, which is not greater than 0.

define i1 @src(float %u) {
  %quotient = fdiv ninf float 0x39B0000000000000, %u
  %r = fcmp ninf ogt float %quotient, 0.0
  ret i1 %r
}

define i1 @tgt(float %u) {
  %r = fcmp ninf ogt float %u, 0.000000e+00
  ret i1 %r
}
