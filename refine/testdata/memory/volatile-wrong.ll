; EXPECT: invalid
; KIND: call
; WHY: A volatile store is never dead.

define void @src(ptr %p, float %x) {
  %m = fmul float %x, 1.0
  store volatile float %m, ptr %p
  store volatile float 0.0, ptr %p
  ret void
}

define void @tgt(ptr %p, float %x) {
  store volatile float 0.0, ptr %p
  ret void
}
