; EXPECT: invalid
; KIND: poison
; WHY: The lanes pass through one integer, so poison in the second reaches the first.

define float @src(ptr %p, <2 x float> %v) {
  store <2 x float> %v, ptr %p
  %r = load float, ptr %p
  ret float %r
}

define float @tgt(ptr %p, <2 x float> %v) {
  store <2 x float> %v, ptr %p, align 8
  %1 = bitcast <2 x float> %v to i64
  %2 = trunc i64 %1 to i32
  %3 = bitcast i32 %2 to float
  ret float %3
}
