; EXPECT: unsupported
; REASON: a new call to @cal
; WHY: The callee has an attribute that the replaced code lacked.

define float @src_outlined(float %a) {
  %r = fadd float %a, 1.0
  ret float %r
}

define internal float @cal(float %a) "no-nans-fp-math"="true" {
  %r = fadd float %a, 1.0
  ret float %r
}

define float @tgt_outlined(float %a) {
  %r = call float @cal(float %a)
  ret float %r
}
