; EXPECT: invalid
; KIND: poison
; WHY: returned lets a caller use the poison %x in place of freeze %x; Alive2 refutes it.
define float @src(float %x) {
  %f = freeze float %x
  ret float %f
}
define float @tgt(float returned %x) {
  %f = freeze float %x
  ret float %f
}
