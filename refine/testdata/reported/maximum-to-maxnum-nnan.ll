; EXPECT: valid
; WHY: Without NaNs the two intrinsics agree, since both place -0.0 below +0.0.
; DISPUTED: the LLVM 22 maxnum section orders the zeros, but a remark under maximumnum still says maxnum may return either one.

define float @src(float %p, float %q) {
  %out = call nnan float @llvm.maximum.f32(float %p, float %q)
  ret float %out
}

define float @tgt(float %p, float %q) {
  %out = call nnan float @llvm.maxnum.f32(float %p, float %q)
  ret float %out
}

declare float @llvm.maximum.f32(float, float)
declare float @llvm.maxnum.f32(float, float)
