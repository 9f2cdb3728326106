; EXPECT: invalid
; KIND: value
; WHY: The instruction always flushes its operand.

target triple = "amdgcn-amd-amdhsa"

define float @src() {
  %r = call float @llvm.amdgcn.rcp.f32(float 0x3800000000000000)
  ret float %r
}

define float @tgt() {
  ret float 0x47E0000000000000
}
