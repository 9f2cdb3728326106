; EXPECT: invalid
; KIND: poison
; WHY: Attributor moves nofpclass from one call's argument to the parameter, which makes a NaN poison for every other use.

declare void @first(float)

define float @src(float %x) {
  call void @first(float nofpclass(nan) %x)
  ret float %x
}

define float @tgt(float nofpclass(nan) %x) {
  call void @first(float nofpclass(nan) %x)
  ret float %x
}
