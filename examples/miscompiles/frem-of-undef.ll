; EXPECT: invalid
; KIND: undef
; WHY: A remainder is never infinite, but undef may be.

define float @src() {
  %r = frem float undef, undef
  ret float %r
}

define float @tgt() {
  ret float undef
}
