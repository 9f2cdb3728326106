define half @src(half %x, half %C) {
  %r = fdiv half %x, %C
  ret half %r
}

define half @tgt(half %x, half %C) {
  %inverse = fdiv half 1.0, %C
  %r = fmul half %x, %inverse
  ret half %r
}
