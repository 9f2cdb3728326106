; EXPECT: valid
; WHY: Both stores stay.

define void @src(ptr %p, float %x) {
  %m = fmul float %x, 1.0
  store volatile float %m, ptr %p
  store volatile float 0.0, ptr %p
  ret void
}

define void @tgt(ptr %p, float %x) {
  store volatile float %x, ptr %p
  store volatile float 0.0, ptr %p
  ret void
}
