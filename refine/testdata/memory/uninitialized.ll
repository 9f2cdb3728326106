; EXPECT: valid
; WHY: A new local holds undef.

define float @src() {
  %t = alloca float
  %v = load float, ptr %t
  ret float %v
}

define float @tgt() {
  ret float 1.0
}
