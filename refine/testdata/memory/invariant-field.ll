; EXPECT: invalid
; KIND: memory
; WHY: The rest of the object may still be written.

!0 = !{}

define float @src(ptr %p) {
  %v = load float, ptr %p, !invariant.load !0
  %g = getelementptr float, ptr %p, i64 1
  store float 1.0, ptr %g
  ret float %v
}

define float @tgt(ptr %p) {
  %v = load float, ptr %p, !invariant.load !0
  %g = getelementptr float, ptr %p, i64 1
  store float 2.0, ptr %g
  ret float %v
}
