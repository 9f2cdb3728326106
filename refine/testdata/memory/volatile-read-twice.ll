; EXPECT: invalid
; KIND: poison | value
; WHY: Two volatile loads of one place may read different values.
define float @src(ptr %p) {
  %a = load volatile float, ptr %p
  %b = load volatile float, ptr %p
  ret float %b
}

define float @tgt(ptr %p) {
  %a = load volatile float, ptr %p
  %b = load volatile float, ptr %p
  ret float %a
}
