; EXPECT: valid
; WHY: Loop metadata of an unexpected shape promises nothing.

define float @src(float %x) {
  br label %end
end:
  ret float %x
}

define float @tgt(float %x) {
  br label %end, !llvm.loop !0
end:
  ret float %x
}

!0 = !{!"hint", null, !{}}
