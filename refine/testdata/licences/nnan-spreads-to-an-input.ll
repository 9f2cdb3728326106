; EXPECT: invalid
; KIND: poison
; WHY: A NaN in %z gives NaN in the source, and regrouping does not make that poison.
define float @src(float %x, float %y, float %z) {
  %a = fadd reassoc nsz nnan float %x, %y
  %r = fadd reassoc nsz float %a, %z
  ret float %r
}

define float @tgt(float %x, float %y, float %z) {
  %a = fadd reassoc nsz nnan float %z, %y
  %r = fadd reassoc nsz nnan float %a, %x
  ret float %r
}
