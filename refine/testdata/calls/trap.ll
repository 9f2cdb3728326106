; EXPECT: valid
; WHY: The test is the same.

define float @src(float %x, float %y) {
entry:
  %c = fcmp uno float %x, %x
  br i1 %c, label %bad, label %good
bad:
  call void @llvm.trap()
  unreachable
good:
  ret float %x
}

define float @tgt(float %x, float %y) {
entry:
  %c = fcmp uno float %x, 0.0
  br i1 %c, label %bad, label %good
bad:
  call void @llvm.trap()
  unreachable
good:
  ret float %x
}
