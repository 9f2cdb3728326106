; EXPECT: invalid
; KIND: poison
; WHY: For infinity the inner select is poison, and the source does not choose it.

define float @src(float %u) {
  %above = fcmp ninf ogt float %u, 2.0
  %raised = select i1 %above, float %u, float 2.0
  %over = fcmp nnan ogt float %u, 8.0
  %r = select i1 %over, float 8.0, float %raised
  ret float %r
}

define float @tgt(float %u) {
  %above = fcmp ninf ogt float %u, 2.000000e+00
  %raised = select i1 %above, float %u, float 2.000000e+00
  %.inv = fcmp nnan ole float %raised, 8.000000e+00
  %r1 = select nnan i1 %.inv, float %raised, float 8.000000e+00
  ret float %r1
}
