; EXPECT: invalid
; KIND: call
; WHY: The trap is lost.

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
  ret float %x
}
