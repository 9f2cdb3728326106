; EXPECT: invalid
; KIND: flags
; WHY: The table leads to a division with arcp.

define double @src(double %x) {
  %r = fdiv double %x, 3.0
  ret double %r
}

define double @tgt(double %x) {
  %g = load ptr, ptr @tb
  %r = call double %g(double %x)
  ret double %r
}

define internal double @g1(double %x) {
  %t = fdiv arcp double %x, 3.0
  ret double %t
}
@tb = constant ptr @g1
