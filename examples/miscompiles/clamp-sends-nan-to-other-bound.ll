; EXPECT: invalid
; KIND: value
; WHY: The nnan of a select concerns only its result, so NaN must give the lower bound.

define float @src(float %u) {
  %below = fcmp olt float %u, 8.0
  %lowered = select i1 %below, float %u, float 8.0
  %under = fcmp ule float %u, 2.0
  %r = select nnan i1 %under, float 2.0, float %lowered
  ret float %r
}

define float @tgt(float %u) {
  %below = fcmp olt float %u, 8.000000e+00
  %lowered = select i1 %below, float %u, float 8.000000e+00
  %.inv = fcmp oge float %lowered, 2.000000e+00
  %r1 = select i1 %.inv, float %lowered, float 2.000000e+00
  ret float %r1
}
