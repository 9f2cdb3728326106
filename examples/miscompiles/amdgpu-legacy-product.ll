; EXPECT: invalid
; KIND: value
; WHY: A legacy product with a zero is +0, and fmul may give -0.

target triple = "amdgcn-amd-amdhsa"

define float @src(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float -2.0)
  ret float %r
}

define float @tgt(float %x) {
  %r = fmul float %x, -2.000000e+00
  ret float %r
}
