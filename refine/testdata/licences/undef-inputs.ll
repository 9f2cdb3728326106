; EXPECT: unknown
; REASON: no steps were found by which the flags of %r lead to the target
; FLAGS: --undef-inputs
; WHY: A flag may allow it, but an expression that can hold undef is not rewritten.

define float @src(float %x) {
  %r = fdiv arcp float %x, 3.0
  ret float %r
}

define float @tgt(float %x) {
  %r = fmul arcp float %x, 0x3FD5555560000000
  ret float %r
}
