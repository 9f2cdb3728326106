; EXPECT: valid
; WHY: The median orders its zeros, nsz frees a legacy zero, negation commutes with a read of another thread, and a mask picks channels.

target datalayout = "e-p8:128:128:128:48-ni:8"
target triple = "amdgcn-amd-amdhsa"

declare <4 x float> @llvm.amdgcn.image.load.mip.1d.v4f32.i32.v8i32(i32, i32, i32, <8 x i32>, i32, i32) nounwind willreturn memory(read)
declare float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32, i32, <8 x i32>, i32, i32) nounwind willreturn memory(read)

define float @src_median() {
  %r = call float @llvm.amdgcn.fmed3.f32(float -0.0, float -0.0, float 0.0)
  ret float %r
}

define float @tgt_median() {
  ret float -0.0
}

define float @src_legacy(float %x) {
  %r = call nsz float @llvm.amdgcn.fmul.legacy(float %x, float -2.0)
  ret float %r
}

define float @tgt_legacy(float %x) {
  %r = fmul nsz float %x, -2.0
  ret float %r
}

define float @src_thread(float %x) {
  %n = fneg float %x
  %r = call float @llvm.amdgcn.readfirstlane.f32(float %n)
  ret float %r
}

define float @tgt_thread(float %x) {
  %u = call float @llvm.amdgcn.readfirstlane.f32(float %x)
  %r = fneg float %u
  ret float %r
}

define float @src_uniform(float %x) {
  %u = call float @llvm.amdgcn.readfirstlane.f32(float %x)
  %r = call float @llvm.amdgcn.permlane64.f32(float %u)
  ret float %r
}

define float @tgt_uniform(float %x) {
  %r = call float @llvm.amdgcn.readfirstlane.f32(float %x)
  ret float %r
}

define float @src_channel(i32 %u, <8 x i32> %s) {
  %v = call <4 x float> @llvm.amdgcn.image.load.mip.1d.v4f32.i32.v8i32(i32 15, i32 %u, i32 0, <8 x i32> %s, i32 0, i32 0)
  %r = extractelement <4 x float> %v, i64 2
  ret float %r
}

define float @tgt_channel(i32 %u, <8 x i32> %s) {
  %r = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 4, i32 %u, <8 x i32> %s, i32 0, i32 0)
  ret float %r
}
