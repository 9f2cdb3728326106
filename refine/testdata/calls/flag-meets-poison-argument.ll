; EXPECT: valid
; WHY: A poison argument may be replaced by NaN, so with nnan it makes the result poison.

define float @src_nnan(float %x) {
  %a = fadd nnan float %x, -0.0
  %r = call nnan float @f(float %a)
  ret float %r
}

define float @tgt_nnan(float %x) {
  %r = call nnan float @f(float %x)
  ret float %r
}

declare float @f(float)
