; EXPECT: invalid
; KIND: value
; WHY: inf - inf is NaN, and only nnan allows 0 in its place.

define double @src(double %v) {
  %tenfold = fmul double %v, 10.0
  %r = fsub reassoc nsz double %tenfold, %tenfold
  ret double %r
}

define double @tgt(double %v) {
  ret double 0.000000e+00
}
