; EXPECT: valid
; WHY: frem truncates the quotient, so 7 frem 4 is 3 (the IEEE remainder would be -1) and both arms agree.

define float @src(float %v) {
  %seven = fcmp oeq float %v, 7.0
  %rest = frem float %v, 4.0
  %out = select i1 %seven, float %rest, float 3.0
  ret float %out
}

define float @tgt(float %v) {
  ret float 3.0
}
