; EXPECT: invalid
; KIND: memory
; WHY: expf overflows where exp does not, and the result is not even used.

declare double @exp(double)

define void @src(float %v) {
  %wide = fpext float %v to double
  %r = call fast double @exp(double %wide)
  ret void
}

declare float @expf(float)

define void @tgt(float %v) {
  %expf = call fast float @expf(float %v)
  ret void
}
