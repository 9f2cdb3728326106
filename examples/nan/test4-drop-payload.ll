; EXPECT: invalid
; KIND: value
; FLAGS: --nan=drop-payload
; WHY: If casts dropped payloads, the source could not give the NaN that the target passes on.

define float @src(float %v) {
  %wide = fpext float %v to double
  %negated = fsub double -0.0, %wide
  %result = fptrunc double %negated to float
  ret float %result
}

define float @tgt(float %v) {
  %result = fneg float %v
  ret float %result
}
