; EXPECT: valid
; WHY: Subtracting from -0 in a wider type is a negation. The source may keep a NaN's bits and choose its sign.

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
