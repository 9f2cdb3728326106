; EXPECT: unsupported
; REASON: the calling convention changes from ccc to fastcc | the signature changes in its attribute zeroext | a call to @llvm.fabs.f32 with another convention
; WHY: A caller would have to pass or take its values otherwise.

define float @src_cc(float %a) {
  ret float %a
}

define fastcc float @tgt_cc(float %a) {
  ret float %a
}

define signext i8 @src_ext(i8 %a) {
  ret i8 %a
}

define zeroext i8 @tgt_ext(i8 %a) {
  ret i8 %a
}

define float @src_icc(float %a) {
  %r = call float @llvm.fabs.f32(float %a)
  ret float %r
}

define float @tgt_icc(float %a) {
  %r = call fastcc float @llvm.fabs.f32(float %a)
  ret float %r
}
