; EXPECT: invalid
; KIND: value
; WHY: InstCombine adds two negative exponents, so a subnormal that was rounded twice is rounded once.

define float @src(float %x, i32 range(i32 -4, 0) %a, i32 range(i32 -4, 0) %b) {
  %y = call float @llvm.ldexp.f32.i32(float %x, i32 %a)
  %z = call float @llvm.ldexp.f32.i32(float %y, i32 %b)
  ret float %z
}

define float @tgt(float %x, i32 range(i32 -4, 0) %a, i32 range(i32 -4, 0) %b) {
  %sum = add nsw i32 %a, %b
  %z = call float @llvm.ldexp.f32.i32(float %x, i32 %sum)
  ret float %z
}
