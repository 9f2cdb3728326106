; EXPECT: unknown
; REASON: may stand for the source's
; WHY: The source has afn, but not on this call.

define float @src_lgamma(float %x, float %y, ptr noalias %o) {
  %d = fdiv afn float %y, %x
  store float %d, ptr %o
  %r = call float @lgammaf(float %x)
  ret float %r
}

define float @tgt_lgamma(float %x, float %y, ptr noalias %o) {
  %d = fdiv afn float %y, %x
  store float %d, ptr %o
  %r = call afn float @lgammaf(float %x)
  ret float %r
}

define float @src_fmod(float %x, float %y, ptr noalias %o) {
  %d = fdiv afn float %y, %x
  store float %d, ptr %o
  %r = call float @fmodf(float %x, float %y)
  ret float %r
}

define float @tgt_fmod(float %x, float %y, ptr noalias %o) {
  %d = fdiv afn float %y, %x
  store float %d, ptr %o
  %r = call afn float @fmodf(float %x, float %y)
  ret float %r
}

define {float, float} @src_sincos(float %x, float %y, ptr %o) {
  %d = fdiv afn float %y, %x
  store float %d, ptr %o
  %r = call {float, float} @llvm.sincos.f32(float %x)
  ret {float, float} %r
}

define {float, float} @tgt_sincos(float %x, float %y, ptr %o) {
  %d = fdiv afn float %y, %x
  store float %d, ptr %o
  %r = call afn {float, float} @llvm.sincos.f32(float %x)
  ret {float, float} %r
}

declare float @lgammaf(float)
declare float @fmodf(float, float)
