; EXPECT: invalid
; KIND: poison
; WHY: Only the first scaling was promised to be finite.

define float @src(float %u, i32 %n) {
  %small = and i32 %n, 63
  %once = call ninf float @llvm.ldexp.f32.i32(float %u, i32 %small)
  %r = call float @llvm.ldexp.f32.i32(float %once, i32 %small)
  ret float %r
}

define float @tgt(float %u, i32 %n) {
  %small = shl i32 %n, 1
  %1 = and i32 %small, 126
  %r = call ninf float @llvm.ldexp.f32.i32(float %u, i32 %1)
  ret float %r
}
