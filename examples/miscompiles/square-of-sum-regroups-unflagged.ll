; EXPECT: invalid
; KIND: value
; WHY: InstCombine regroups strict operations three deep because the last sum alone has reassoc.

define double @src(double %x, double %y) {
  %xx = fmul double %x, %x
  %twice = fmul double %x, 2.0
  %inner = fadd double %twice, %y
  %rest = fmul double %inner, %y
  %r = fadd reassoc nsz double %xx, %rest
  ret double %r
}

define double @tgt(double %x, double %y) {
  %sum = fadd reassoc nsz double %x, %y
  %r = fmul reassoc nsz double %sum, %sum
  ret double %r
}
