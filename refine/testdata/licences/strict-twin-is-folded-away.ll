; EXPECT: valid
; WHY: Nothing that used the strict operation uses the flagged one, which values alone cannot show.

define float @src_sum(float %x) {
  %zero = fsub nnan float %x, %x
  %a = fsub afn float %x, %x
  %r = fadd nsz float %a, %zero
  ret float %r
}

define float @tgt_sum(float %x) {
  %a = fsub afn float %x, %x
  ret float %a
}

define float @src_condition(float %x, float %y) {
  %a = fcmp afn olt float %x, 2.0
  %b = fcmp olt float %x, 2.0
  %s = select i1 %b, float %x, float %x
  %r = select i1 %a, float %y, float %s
  ret float %r
}

define float @tgt_condition(float %x, float %y) {
  %a = fcmp afn olt float %x, 2.0
  %r = select i1 %a, float %y, float %x
  ret float %r
}
