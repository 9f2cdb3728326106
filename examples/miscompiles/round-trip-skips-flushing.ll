; EXPECT: invalid
; KIND: value
; WHY: The extension must flush a subnormal, and the target returns it.

declare void @keep(double)

define float @src(float nofpclass(nan) %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %wide = fpext float %v to double
  call void @keep(double %wide)
  %r = fptrunc double %wide to float
  ret float %r
}

define float @tgt(float nofpclass(nan) %v) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %wide = fpext float %v to double
  call void @keep(double %wide)
  ret float %v
}
