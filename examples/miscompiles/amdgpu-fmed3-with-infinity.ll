; EXPECT: invalid
; KIND: value
; WHY: A NaN operand takes precedence over the infinity.

target triple = "amdgcn-amd-amdhsa"

define float @src(float %x, float %y) {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF0000000000000)
  ret float %r
}

define float @tgt(float %x, float %y) {
  %r = call float @llvm.maxnum.f32(float %x, float %y)
  ret float %r
}
