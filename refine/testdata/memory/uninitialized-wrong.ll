; EXPECT: invalid
; KIND: poison
; WHY: Undef is not poison.

define float @src() {
  %t = alloca float
  %v = load float, ptr %t
  ret float %v
}

define float @tgt() {
  ret float poison
}
