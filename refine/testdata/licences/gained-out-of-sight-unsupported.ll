; EXPECT: unsupported
; REASON: "unsafe-fp-math" on a target that may have taken in @strict | "no-nans-fp-math" on a target that may have taken in @strict
; WHY: An operation gains a permission that the source gives only to others.

define float @src_attr_inlined(float %a, float %b, float %c) "unsafe-fp-math"="true" {
  %r = call float @strict(float %a, float %b)
  ret float %r
}

define float @tgt_attr_inlined(float %a, float %b, float %c) "unsafe-fp-math"="true" {
  %r = fadd float %a, %b
  ret float %r
}

define float @src_attr_nans_inlined(float %a, float %b, float %c) "no-nans-fp-math"="true" {
  %r = call float @strict(float %a, float %b)
  ret float %r
}

define float @tgt_attr_nans_inlined(float %a, float %b, float %c) "no-nans-fp-math"="true" {
  %r = fadd float %a, %b
  ret float %r
}

define float @strict(float %a, float %b) {
  %r = fadd float %a, %b
  ret float %r
}
