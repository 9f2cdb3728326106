; EXPECT: valid
; WHY: Both sides run the same flagged callee.

define double @src(double %x) {
  %s = alloca ptr
  store ptr @g1, ptr %s
  %g = load ptr, ptr %s
  %r = call double %g(double %x)
  ret double %r
}

define double @tgt(double %x) {
  %r = call double @g1(double %x)
  ret double %r
}

define internal double @g1(double %x) {
  %t = fdiv arcp double %x, 3.0
  ret double %t
}
