; EXPECT: invalid
; KIND: value
; WHY: For a signalling NaN the select gives 100, but minnum may give NaN.

define float @src(float %v) {
  %less = fcmp olt float %v, 100.0
  %r = select nnan nsz i1 %less, float %v, float 100.0
  ret float %r
}

define float @tgt(float %v) {
  %r = call nsz float @llvm.minnum.f32(float %v, float 100.0)
  ret float %r
}
