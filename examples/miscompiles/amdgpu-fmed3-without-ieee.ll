; EXPECT: invalid
; KIND: value
; WHY: The result is the minimum of the other two, not their maximum.

target triple = "amdgcn-amd-amdhsa"

define float @src(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3.f32(float %x, float %y, float 0x7FF8000000000000)
  ret float %r
}

define float @tgt(float %x, float %y) "amdgpu-ieee"="false" {
  %r = call float @llvm.maximumnum.f32(float %x, float %y)
  ret float %r
}
