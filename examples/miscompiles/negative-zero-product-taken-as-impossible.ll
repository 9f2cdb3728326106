; EXPECT: invalid
; KIND: poison
; WHY: A negative number times 0 is -0, which the result may be.

define nofpclass(nan pinf pzero psub pnorm) float @src(float %u) {
  %r = fmul float %u, 0.0
  ret float %r
}

define nofpclass(nan pinf pzero psub pnorm) float @tgt(float %u) {
  ret float poison
}
