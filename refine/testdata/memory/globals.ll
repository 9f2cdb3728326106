; EXPECT: valid
; WHY: Two globals do not overlap.

@a = global float 1.0
@b = global float 2.0

define float @src(float %x) {
  store float %x, ptr @a
  %v = load float, ptr @b
  ret float %v
}

define float @tgt(float %x) {
  %v = load float, ptr @b
  store float %x, ptr @a
  ret float %v
}
