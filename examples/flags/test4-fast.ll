; EXPECT: invalid
; KIND: poison
; WHY: A finite float can overflow half. Moved after the cast, the ninf within fast makes that poison.

define half @src(float %v) {
  %negated = fsub fast float -0.0, %v
  %result = fptrunc float %negated to half
  ret half %result
}

define half @tgt(float %v) {
  %narrow = fptrunc float %v to half
  %result = fneg fast half %narrow
  ret half %result
}
