; EXPECT: conditional
; WHY: A lane that is poison in the source has no result that a flag could change.

define <2 x float> @src(<2 x float> %v) {
  %tenfold = fmul <2 x float> %v, <float 10.0, float poison>
  %r = fadd reassoc nsz <2 x float> %tenfold, %v
  ret <2 x float> %r
}

define <2 x float> @tgt(<2 x float> %v) {
  %r = fmul reassoc nsz <2 x float> %v, <float 11.0, float poison>
  ret <2 x float> %r
}
