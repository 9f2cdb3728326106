; EXPECT: conditional
; WHY: The attribute stands for the flag that the fold needs.

define float @src_minus_itself(float %x, float %y, float %z) "no-nans-fp-math"="true" {
  %r = fsub float %x, %x
  ret float %r
}

define float @tgt_minus_itself(float %x, float %y, float %z) "no-nans-fp-math"="true" {
  ret float 0.0
}
