; EXPECT: conditional
; WHY: A target fixes the bits of a NaN and the flushing of a result, and LLVM's own operations do not.

define <2 x double> @src_x86(<2 x double> %a, <2 x double> %b) {
  %r = call <2 x double> @llvm.x86.sse3.hadd.pd(<2 x double> %a, <2 x double> %b)
  ret <2 x double> %r
}

define <2 x double> @tgt_x86(<2 x double> %a, <2 x double> %b) {
  %x = shufflevector <2 x double> %a, <2 x double> %b, <2 x i32> <i32 0, i32 2>
  %y = shufflevector <2 x double> %a, <2 x double> %b, <2 x i32> <i32 1, i32 3>
  %r = fadd <2 x double> %x, %y
  ret <2 x double> %r
}

define float @src_neon(float %a, float %b) {
  %r = call float @llvm.aarch64.neon.fmaxnm.f32(float %a, float %b)
  ret float %r
}

define float @tgt_neon(float %a, float %b) {
  %r = call float @llvm.maxnum.f32(float %a, float %b)
  ret float %r
}

define float @src_ptx(float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
  %r = call float @llvm.nvvm.mul.rn.ftz.f(float %a, float %b)
  ret float %r
}

define float @tgt_ptx(float %a, float %b) "denormal-fp-math-f32"="preserve-sign" {
  %r = fmul float %a, %b
  ret float %r
}
