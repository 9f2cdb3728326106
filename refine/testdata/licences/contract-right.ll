; EXPECT: conditional
; WHY: contract fuses a product with the sum that it feeds.

define float @src_difference(float %x, float %y, float %z) {
  %a = fmul contract float %x, %y
  %r = fsub contract float %z, %a
  ret float %r
}

define float @tgt_difference(float %x, float %y, float %z) {
  %a = fneg float %x
  %r = call contract float @llvm.fma(float %a, float %y, float %z)
  ret float %r
}

define float @src_fmuladd(float %x, float %y, float %z) {
  %a = fmul contract float %x, %y
  %r = fadd contract float %a, %z
  ret float %r
}

define float @tgt_fmuladd(float %x, float %y, float %z) {
  %r = call contract float @llvm.fmuladd(float %x, float %y, float %z)
  ret float %r
}

define float @src_chain(float %x, float %y, float %z) {
  %a = fmul contract float %x, 3.0
  %b = fadd contract float %a, %y
  %d = fmul contract float %b, %x
  %r = fadd contract float %d, %z
  ret float %r
}

define float @tgt_chain(float %x, float %y, float %z) {
  %b = call contract float @llvm.fma(float %x, float 3.0, float %y)
  %r = call contract float @llvm.fma(float %b, float %x, float %z)
  ret float %r
}

define float @src_two_products(float %x, float %y, float %z) {
  %a = fmul contract float %x, %y
  %b = fmul contract float %z, %z
  %r = fadd contract float %a, %b
  ret float %r
}

define float @tgt_two_products(float %x, float %y, float %z) {
  %b = fmul contract float %z, %z
  %r = call contract float @llvm.fma(float %x, float %y, float %b)
  ret float %r
}
