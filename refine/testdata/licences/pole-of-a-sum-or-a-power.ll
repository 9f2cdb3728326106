; EXPECT: invalid
; KIND: poison
; WHY: The target divides by zero, or leaves a domain, where the source has a value.

define double @src_double_root(double %x, double %y, double %z) {
  %s = fadd fast double %x, %y
  %r = fadd fast double %s, %z
  ret double %r
}

define double @tgt_double_root(double %x, double %y, double %z) {
  %s = fadd fast double %y, %z
  %r0 = fadd fast double %s, %x
  %d0 = fsub fast double %x, 6.0
  %d1 = fmul fast double %d0, %x
  %d = fadd fast double %d1, 9.0
  %u1 = fmul fast double %r0, %d
  %r = fdiv fast double %u1, %d
  ret double %r
}

define double @src_point(double %x, double %y, double %z) {
  %s = fadd fast double %x, %y
  %r = fadd fast double %s, %z
  ret double %r
}

define double @tgt_point(double %x, double %y, double %z) {
  %s = fadd fast double %y, %z
  %r0 = fadd fast double %s, %x
  %d0 = fsub fast double %x, 3.0
  %d1 = fmul fast double %d0, %d0
  %d2 = fsub fast double %y, 5.0
  %d3 = fmul fast double %d2, %d2
  %d = fadd fast double %d1, %d3
  %u1 = fmul fast double %r0, %d
  %r = fdiv fast double %u1, %d
  ret double %r
}

define double @src_split_power(double %x, double %y) {
  %e = fadd fast double %y, 3.0
  %r = call fast double @llvm.pow(double %x, double %e)
  ret double %r
}

define double @tgt_split_power(double %x, double %y) {
  %e = fadd fast double %y, 2.0
  %p = call fast double @llvm.pow(double %x, double %e)
  %r = fmul fast double %p, %x
  ret double %r
}
