; EXPECT: invalid
; KIND: flags
; WHY: A condition that rested on the strict sum now rests on the flagged one.

define float @src_condition(float %x, float %y, float %z) {
  %a = fadd float %x, %y
  %b = fadd reassoc float %x, %y
  %c = fcmp olt float %a, %z
  %r = select i1 %c, float %b, float %z
  ret float %r
}

define float @tgt_condition(float %x, float %y, float %z) {
  %b = fadd reassoc float %x, %y
  %c = fcmp olt float %b, %z
  %r = select i1 %c, float %b, float %z
  ret float %r
}
