; EXPECT: invalid
; KIND: value
; WHY: The target adds where the source multiplies. Small whole numbers show that without any rounding.

define float @src(ptr %p, ptr %q) {
  %a = load <4 x float>, ptr %p
  %b = load <4 x float>, ptr %q
  %m = fmul fast <4 x float> %a, %b
  %r = call fast float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %m)
  ret float %r
}

define float @tgt(ptr %p, ptr %q) {
  %a = load <4 x float>, ptr %p
  %b = load <4 x float>, ptr %q
  %m = fadd fast <4 x float> %a, %b
  %r = call fast float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %m)
  ret float %r
}

declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
