; EXPECT: invalid
; KIND: value
; WHY: -1 becomes 2^32 - 1, which the float rounds and the double does not.

define double @src(half %v) {
  %whole = fptosi half %v to i32
  %single = uitofp i32 %whole to float
  %r = fpext float %single to double
  ret double %r
}

define double @tgt(half %v) {
  %whole = fptosi half %v to i32
  %r = uitofp i32 %whole to double
  ret double %r
}
