; EXPECT: invalid
; KIND: value
; WHY: A variable need not hold its initializer.

@a = global float 1.0
@b = global float 2.0

define float @src(float %x) {
  store float %x, ptr @a
  %v = load float, ptr @b
  ret float %v
}

define float @tgt(float %x) {
  store float %x, ptr @a
  ret float 2.0
}
