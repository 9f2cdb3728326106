; EXPECT: invalid
; KIND: value
; REASON: every other operation sets or keeps it exactly
; WHY: Only a NaN gets past the assumption, and neither side does arithmetic that the cause could blame.

define float @src(float %x) {
  %nan = fcmp uno float %x, 0.0
  call void @llvm.assume(i1 %nan)
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}

define float @tgt(float %x) {
  ret float %x
}
