; EXPECT: invalid
; KIND: value
; FLAGS: --undef-inputs
; WHY: Two uses of undef may differ, so their difference need not be zero.

define i8 @src(i8 %x) {
  %r = and i8 %x, 0
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %r = xor i8 %x, %x
  ret i8 %r
}
