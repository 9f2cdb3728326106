; EXPECT: invalid
; KIND: value
; WHY: (x*1e8 + x) - x*1e8 is x over the reals and 0 with folded constants, never -4*x.
define float @src(float %x) {
  %a = fmul reassoc float %x, 1.0e8
  %b = fadd reassoc float %a, %x
  %r = fsub reassoc float %b, %a
  ret float %r
}
define float @tgt(float %x) {
  %r = fmul reassoc float %x, -4.0
  ret float %r
}
