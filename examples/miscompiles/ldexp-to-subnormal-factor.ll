; EXPECT: invalid
; KIND: value
; WHY: The factor is subnormal, so the product reads it as 0.

define float @src(float %u) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = call float @llvm.ldexp.f32.i32(float %u, i32 -130)
  ret float %r
}

define float @tgt(float %u) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fmul float %u, 0x37D0000000000000
  ret float %r
}
