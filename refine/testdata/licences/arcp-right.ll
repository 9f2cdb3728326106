; EXPECT: conditional
; WHY: arcp turns a division into a product with a reciprocal, and back.

define float @src_constant(float %x) {
  %r = fdiv arcp float %x, 3.0
  ret float %r
}

define float @tgt_constant(float %x) {
  %r = fmul arcp float %x, 0x3FD5555560000000
  ret float %r
}

define float @src_back(float %x, float %y) {
  %a = fdiv arcp float 1.0, %y
  %r = fmul arcp float %a, %x
  ret float %r
}

define float @tgt_back(float %x, float %y) {
  %r = fdiv arcp float %x, %y
  ret float %r
}

define float @src_quotient(float %x, float %y, float %z) {
  %a = fdiv arcp float %y, %z
  %r = fdiv arcp float %x, %a
  ret float %r
}

define float @tgt_quotient(float %x, float %y, float %z) {
  %a = fdiv arcp float %z, %y
  %r = fmul arcp float %x, %a
  ret float %r
}

define float @src_shared_divisor(float %x, float %y, float %z) {
  %a = fdiv arcp float %x, %z
  %b = fdiv arcp float %y, %z
  %r = fadd float %a, %b
  ret float %r
}

define float @tgt_shared_divisor(float %x, float %y, float %z) {
  %i = fdiv arcp float 1.0, %z
  %a = fmul arcp float %x, %i
  %b = fmul arcp float %y, %i
  %r = fadd float %a, %b
  ret float %r
}
