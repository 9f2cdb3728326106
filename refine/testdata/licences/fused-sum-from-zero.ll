; EXPECT: conditional
; WHY: The first fma still adds the zero, so fusing it needs no nsz.

define float @src(float %a, float %b, float %c, float %d) {
  %first = fmul contract float %a, %b
  %start = fadd contract float %first, 0.0
  %second = fmul contract float %c, %d
  %sum = fadd contract float %second, %start
  ret float %sum
}

define float @tgt(float %a, float %b, float %c, float %d) {
  %start = call contract float @llvm.fma.f32(float %a, float %b, float 0.0)
  %sum = call contract float @llvm.fma.f32(float %c, float %d, float %start)
  ret float %sum
}
