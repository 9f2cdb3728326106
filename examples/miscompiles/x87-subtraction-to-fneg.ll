; EXPECT: invalid
; KIND: value
; WHY: The subtraction normalises a pseudo-denormal, and fneg keeps its encoding.

define x86_fp80 @src(x86_fp80 %v) {
  %r = fsub x86_fp80 0xK80000000000000000000, %v
  ret x86_fp80 %r
}

define x86_fp80 @tgt(x86_fp80 %v) {
  %r = fneg x86_fp80 %v
  ret x86_fp80 %r
}
