; EXPECT: valid
; WHY: Flushing a subnormal result is allowed but not required, so src may return v itself. The input mode is ieee on purpose: flushing inputs would be mandatory.

define float @src(float nofpclass(nzero) %v) #0 {
  %out = fadd float %v, 0.0
  ret float %out
}

define float @tgt(float nofpclass(nzero) %v) #0 {
  ret float %v
}

attributes #0 = { "denormal-fp-math"="preserve-sign,ieee" }
