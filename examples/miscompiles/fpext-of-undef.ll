; EXPECT: invalid
; KIND: undef
; WHY: Not every double is the extension of a float.

define double @src() {
  %r = fpext float undef to double
  ret double %r
}

define double @tgt() {
  ret double undef
}
