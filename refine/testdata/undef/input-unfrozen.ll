; EXPECT: invalid
; KIND: undef
; FLAGS: --undef-inputs --disable-poison-input
; WHY: The source fixes an undef argument; the target does not.

define float @src(float %x) {
  %r = freeze float %x
  ret float %r
}

define float @tgt(float %x) {
  ret float %x
}
