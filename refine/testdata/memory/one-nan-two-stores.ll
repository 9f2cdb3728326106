; EXPECT: invalid
; KIND: memory
; WHY: One product has one NaN, but two may differ.

define void @src(ptr %p, ptr %q, float %x) {
  %m = fmul float %x, %x
  store float %m, ptr %p
  store float %m, ptr %q
  ret void
}

define void @tgt(ptr %p, ptr %q, float %x) {
  %m = fmul float %x, %x
  %n = fmul float %x, %x
  store float %m, ptr %p
  store float %n, ptr %q
  ret void
}
