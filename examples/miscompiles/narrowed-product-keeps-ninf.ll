; EXPECT: invalid
; KIND: poison
; WHY: The wide product is finite where the narrow one overflows.

define half @src(half %v, half %w) {
  %wide.v = fpext half %v to double
  %wide.w = fpext half %w to double
  %product = fmul ninf double %wide.v, %wide.w
  %r = fptrunc double %product to half
  ret half %r
}

define half @tgt(half %v, half %w) {
  %r = fmul ninf half %v, %w
  ret half %r
}
