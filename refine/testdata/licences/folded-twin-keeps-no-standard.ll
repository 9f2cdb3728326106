; EXPECT: valid
; WHY: The difference without the flag becomes 0, and not the one with it.

define double @src(double %v) {
  %zero = fsub nnan double %v, %v
  %flagged = fsub reassoc double %v, %v
  %r = fadd double %flagged, %zero
  ret double %r
}

define double @tgt(double %v) {
  %flagged = fsub reassoc double %v, %v
  %r = fadd double %flagged, 0.0
  ret double %r
}
