; EXPECT: unknown
; REASON: is not read as flags
; WHY: The attribute of the callee allows the rewrite.

define float @src_inlined(float %a) "no-nans-fp-math"="true" {
  %r = call float @cal(float %a)
  ret float %r
}

define internal float @cal(float %a) "no-nans-fp-math"="true" {
  %r = fsub float %a, %a
  ret float %r
}

define float @tgt_inlined(float %a) "no-nans-fp-math"="true" {
  %r = fadd float 0.0, 0.0
  ret float %r
}
