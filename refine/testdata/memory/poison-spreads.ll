; EXPECT: invalid
; KIND: poison
; WHY: One half may be poison, and a double is poison as a whole.

define void @src(ptr %p, ptr %q) {
  %v = load <2 x float>, ptr %p, align 8
  store <2 x float> %v, ptr %q, align 8
  ret void
}

define void @tgt(ptr %p, ptr %q) {
  %v = load double, ptr %p
  store double %v, ptr %q
  ret void
}
