; EXPECT: invalid
; KIND: value
; WHY: A bitcast keeps the bits, but the folder gives an unnormal another exponent.

define x86_fp80 @src() {
  %r = bitcast i80 302194561415509874573313 to x86_fp80
  ret x86_fp80 %r
}

define x86_fp80 @tgt() {
  ret x86_fp80 0xK7FFF0000000000000001
}
