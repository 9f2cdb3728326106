; EXPECT: valid
; WHY: Where the operand is neutral, the flagged operation has nothing to change.

define float @src_quotient(i1 %c, float %x, float %y, float %w) {
  %a = fdiv afn float %x, %y
  %s = select nnan i1 %c, float %a, float %x
  %r = fmul float %w, %s
  ret float %r
}

define float @tgt_quotient(i1 %c, float %x, float %y, float %w) {
  %k = select nnan i1 %c, float %y, float 1.0
  %s = fdiv afn float %x, %k
  %r = fmul float %w, %s
  ret float %r
}

define float @src_product(i1 %c, float %x, float %y, float %w) {
  %a = fmul afn float %x, %y
  %s = select nnan i1 %c, float %a, float %x
  %r = fmul float %w, %s
  ret float %r
}

define float @tgt_product(i1 %c, float %x, float %y, float %w) {
  %k = select nnan i1 %c, float %y, float 1.0
  %s = fmul afn float %x, %k
  %r = fmul float %w, %s
  ret float %r
}

define float @src_sum(i1 %c, float %x, float %y, float %w) {
  %a = fadd afn float %x, %y
  %s = select nnan i1 %c, float %a, float %x
  %r = fmul float %w, %s
  ret float %r
}

define float @tgt_sum(i1 %c, float %x, float %y, float %w) {
  %k = select nnan i1 %c, float %y, float -0.0
  %s = fadd afn float %x, %k
  %r = fmul float %w, %s
  ret float %r
}

define float @src_difference(i1 %c, float %x, float %y, float %w) {
  %a = fsub afn float %x, %y
  %s = select nnan i1 %c, float %a, float %x
  %r = fmul float %w, %s
  ret float %r
}

define float @tgt_difference(i1 %c, float %x, float %y, float %w) {
  %k = select nnan i1 %c, float %y, float 0.0
  %s = fsub afn float %x, %k
  %r = fmul float %w, %s
  ret float %r
}
