; EXPECT: invalid
; KIND: value
; WHY: Where the select takes %x, the sum is one fixed value, so noundef gives the source no undefined behaviour.

define noundef float @src(i1 %c, float %x) {
  %v = select i1 %c, float undef, float %x
  %r = fadd float %v, 1.0
  ret float %r
}

define noundef float @tgt(i1 %c, float %x) {
  %nan = fcmp uno float %x, 0.0
  %sum = fadd float %x, 1.0
  %r = select i1 %nan, float 7.0, float %sum
  ret float %r
}
