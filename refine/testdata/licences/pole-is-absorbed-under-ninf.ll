; EXPECT: invalid
; KIND: poison
; WHY: At y = 0 the target's first quotient is infinite, and so poison, though x / inf would be right.

define double @src(double %x, double %y, double %z) {
  %t = fmul fast double %x, %y
  %r = fdiv fast double %t, %z
  ret double %r
}

define double @tgt(double %x, double %y, double %z) {
  %t = fdiv fast double %z, %y
  %r = fdiv fast double %x, %t
  ret double %r
}

define double @src_at_its_user(double %x, double %y, double %z) {
  %t = fmul fast double %x, %y
  %r = fdiv fast double %t, %z
  ret double %r
}

define double @tgt_at_its_user(double %x, double %y, double %z) {
  %t = fdiv reassoc arcp double %z, %y
  %r = fdiv fast double %x, %t
  ret double %r
}

define double @src_beside_a_root(double %x, double %y, double %z) {
  %d = fsub fast double %x, 4.0
  %s = call fast double @llvm.sqrt.f64(double %d)
  %t = fmul fast double %s, %y
  %r = fdiv fast double %t, %z
  ret double %r
}

define double @tgt_beside_a_root(double %x, double %y, double %z) {
  %d = fsub fast double %x, 4.0
  %s = call fast double @llvm.sqrt.f64(double %d)
  %t = fdiv fast double %z, %y
  %r = fdiv fast double %s, %t
  ret double %r
}
