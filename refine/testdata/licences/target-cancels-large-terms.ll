; EXPECT: invalid
; KIND: value
; WHY: The target computes 100x and the source 4x, however large the terms that cancel.
define float @src(float %x) {
  %a = fmul reassoc nsz float %x, 3.0
  %r = fadd reassoc nsz float %a, %x
  ret float %r
}

define float @tgt(float %x) {
  %a = fmul reassoc nsz float %x, 0x4200000000000000
  %b = fmul reassoc nsz float %x, 100.0
  %c = fadd reassoc nsz float %a, %b
  %r = fsub reassoc nsz float %c, %a
  ret float %r
}
