; EXPECT: unknown
; REASON: may stand for the source's
; WHY: As many calls have the flag, but not the same ones.

define float @src_afn_moves(float %x, float %y) {
  %a = call afn float @ff(float %x)
  %b = call float @ff(float %y)
  %r = fadd float %a, %b
  ret float %r
}

define float @tgt_afn_moves(float %x, float %y) {
  %a = call float @ff(float %x)
  %b = call afn float @ff(float %y)
  %r = fadd float %a, %b
  ret float %r
}

declare float @ff(float)
