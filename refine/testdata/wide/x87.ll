; EXPECT: valid
; WHY: Moves keep odd encodings, and arithmetic reads them as the x87 does.

define i80 @src_bits_survive(i80 %n) {
  %x = bitcast i80 %n to x86_fp80
  %r = bitcast x86_fp80 %x to i80
  ret i80 %r
}

define i80 @tgt_bits_survive(i80 %n) {
  ret i80 %n
}

define i1 @src_unnormal_is_unordered() {
  %c = fcmp uno x86_fp80 0xK3FFF4000000000000000, 0xK00000000000000000000
  ret i1 %c
}

define i1 @tgt_unnormal_is_unordered() {
  ret i1 true
}

define x86_fp80 @src_pseudo_denormal() {
  %r = fmul x86_fp80 0xK00008000000000000001, 0xK3FFF8000000000000000
  ret x86_fp80 %r
}

define x86_fp80 @tgt_pseudo_denormal() {
  ret x86_fp80 0xK00018000000000000001
}
