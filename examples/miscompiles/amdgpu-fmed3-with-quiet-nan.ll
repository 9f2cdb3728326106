; EXPECT: invalid
; KIND: value
; WHY: minnum differs from fmed3 for a signalling operand.

target triple = "amdgcn-amd-amdhsa"

define float @src(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float 0x7FF8000000000000, float %x, float %y)
  ret float %r
}

define float @tgt(float %x, float %y) {
  %r = call float @llvm.minnum.f32(float %x, float %y)
  ret float %r
}
