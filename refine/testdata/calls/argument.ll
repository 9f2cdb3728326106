; EXPECT: valid
; WHY: fneg refines the subtraction.

declare void @use(float)

define float @src(float %x, float %y) {
  %n = fsub float -0.0, %x
  call void @use(float %n)
  ret float %n
}

define float @tgt(float %x, float %y) {
  %n = fneg float %x
  call void @use(float %n)
  ret float %n
}
